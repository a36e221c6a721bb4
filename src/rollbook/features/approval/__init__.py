"""Players' changes that wait for the GM."""
