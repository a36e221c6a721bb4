"""Starting a campaign: with a book, with one of its starters, or with a file of rules."""
