"""The `thunderstone` command: one module for each subcommand."""
