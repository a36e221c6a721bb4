"""The cast, a sheet, its history, and the overview."""
