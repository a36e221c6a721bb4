"""Reading a scene a page at a time, and remembering how far each seat has read."""
