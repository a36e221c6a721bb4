"""A campaign's list of scenes."""
