"""The player's guide, and each book's rules."""
