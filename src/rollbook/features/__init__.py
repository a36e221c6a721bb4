"""All that Rollbook does besides the rules. Each folder is one feature."""
