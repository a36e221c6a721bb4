"""Notes, supplies and conditions, which every book's sheets have."""
