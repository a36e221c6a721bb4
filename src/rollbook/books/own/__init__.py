"""A book made from the rules that a group has written for itself."""
