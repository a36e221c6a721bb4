"""Telling open pages of changes."""
