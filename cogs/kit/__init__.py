"""Screens as data, and their way to and from Discord."""
