"""Thunderstone's words and pictures."""
