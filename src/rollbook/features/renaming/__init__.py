"""Giving a character another name."""
