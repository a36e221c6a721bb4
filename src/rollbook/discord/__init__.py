"""A Discord bot."""
