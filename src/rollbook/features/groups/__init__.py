"""The groups that the host lets start campaigns of their own."""
