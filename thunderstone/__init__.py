"""Rules, storage and tables. No Discord and no Pillow."""
