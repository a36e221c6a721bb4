"""The formulas of a rules file: reading them, working them out, and their chances."""
