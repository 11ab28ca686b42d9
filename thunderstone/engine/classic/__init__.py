"""The rules of Thunderstone."""
