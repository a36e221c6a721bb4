"""The ways to keep a campaign file open: for a server, a terminal, or a browser alone."""
