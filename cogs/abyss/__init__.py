"""The Abyss's commands and screens."""
