"""Closing a scene apart, which adds what changed on its copies to the real sheets."""
