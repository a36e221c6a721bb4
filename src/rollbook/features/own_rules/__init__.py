"""A campaign's own rules: starting with them, showing them and changing them."""
