"""The verbs. Those that depend on the rules are classes made at run time."""
