"""Renaming, giving away and deleting a campaign."""
