"""One post: the link to it, marking it as read, and changing its prose."""
