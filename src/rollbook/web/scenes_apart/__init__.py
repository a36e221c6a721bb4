"""Closing a scene apart."""
