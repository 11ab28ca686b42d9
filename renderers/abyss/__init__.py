"""The Abyss in words and pictures."""
