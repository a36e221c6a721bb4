"""Posts that are still being written, and changing the prose of those that were sent."""
