"""SQLite. All of the project's SQL is here."""
