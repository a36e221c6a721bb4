"""The SQLite file: its transactions and formats, and the log and posts that it holds."""
