"""Searching a campaign's posts."""
