"""Entering a whole round at once."""
