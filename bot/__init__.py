"""The running process: settings, the Discord client, its clock and the command line."""
