"""The odds of own rules. Only a question about odds loads them."""
