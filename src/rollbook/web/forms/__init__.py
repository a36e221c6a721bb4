"""A form for any verb."""
