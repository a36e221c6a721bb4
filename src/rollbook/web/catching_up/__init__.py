"""Pasting a page of a forum's thread into its scene, checking what was read, and playing it."""
