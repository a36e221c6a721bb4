"""A campaign's own rules: reading them, and the forms that edit them."""
