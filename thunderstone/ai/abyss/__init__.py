"""The computer players of the Abyss."""
