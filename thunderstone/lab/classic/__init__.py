"""The lab's knowledge of Thunderstone."""
