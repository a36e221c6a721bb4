"""The list of seats."""
