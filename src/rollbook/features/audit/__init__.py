"""Checking that the log adds up, and that the dice are fair."""
