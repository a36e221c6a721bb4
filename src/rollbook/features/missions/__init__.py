"""A scene's tasks, as a list and as a plan."""
