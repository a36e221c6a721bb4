"""Reading chosen scenes as a story."""
