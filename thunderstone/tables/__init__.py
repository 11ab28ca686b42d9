"""What people do at a table, for any game."""
