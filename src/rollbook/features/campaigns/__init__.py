"""Choosing, renaming and deleting campaigns."""
