"""Telling people that their campaign was deleted."""
