"""Portraits of characters, and pictures in posts."""
