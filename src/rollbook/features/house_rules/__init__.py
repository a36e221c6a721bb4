"""Setting and listing a book's house rules."""
