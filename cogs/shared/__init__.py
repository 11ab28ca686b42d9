"""The lobby and the table, for any game."""
