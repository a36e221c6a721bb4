"""A roll's public receipt."""
