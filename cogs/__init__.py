"""What a player types or taps. No rules and no SQL."""
