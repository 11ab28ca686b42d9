"""Thunderstone's commands and screens."""
