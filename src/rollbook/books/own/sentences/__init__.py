"""The rules in sentences, for players to read."""
