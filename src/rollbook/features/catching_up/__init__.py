"""Refereeing a forum's thread from pasted pages."""
