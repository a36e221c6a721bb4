"""Rolling dice that no rule reads."""
