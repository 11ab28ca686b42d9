"""Words, fonts and drawing tools for any game."""
