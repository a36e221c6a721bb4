"""Reading the cast: one character, a scene's, or everyone in a table."""
