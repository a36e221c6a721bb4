"""Who is awaited, and what happens when they are late."""
