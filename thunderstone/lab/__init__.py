"""Measures games: simulated ones, and those that people have played."""
