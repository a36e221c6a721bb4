"""The list of verbs, and the help for each."""
