"""The SQLite file, and each kind of row in it."""
