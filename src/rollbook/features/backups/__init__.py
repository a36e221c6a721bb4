"""Copying the whole file, and going back to such a copy."""
