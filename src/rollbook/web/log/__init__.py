"""The log, its entries, and the checks on it."""
