"""How large an export may be."""

LARGEST_EXPORT = 1_000_000_000  # bytes
