"""Starting, choosing, renaming and deleting campaigns."""
