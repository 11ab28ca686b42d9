"""Computer players for Thunderstone."""
