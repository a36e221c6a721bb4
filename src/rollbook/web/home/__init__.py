"""A campaign's list of scenes, and its search."""
