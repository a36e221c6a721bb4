"""Changing how a table runs."""
