"""Starting, changing and closing scenes."""
