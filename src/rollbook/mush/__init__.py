"""A bot that logs in to a MUSH as a character."""
