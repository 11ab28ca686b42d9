"""Measures the Abyss."""
