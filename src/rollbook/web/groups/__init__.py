"""The host's list of groups."""
