"""The composer, and editing a post."""
