"""The manual, the player's guide, and each book's rules."""
