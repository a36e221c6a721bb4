"""House rules as data, and the functions that play them. Nothing here knows a sheet or a log."""
