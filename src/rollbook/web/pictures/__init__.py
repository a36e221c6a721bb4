"""Adding pictures and portraits, showing them on pages, and serving them."""
