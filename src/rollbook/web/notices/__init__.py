"""Turning notices on, and sending them."""
