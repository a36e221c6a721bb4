"""Remembering how much of a scene has been copied to a forum."""
