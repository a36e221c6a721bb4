"""Remembering how a seat copies to a forum, and how much of each scene it has copied."""
