"""Telling people of their moves, by push or by feed."""
