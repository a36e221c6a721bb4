"""Checking a rules file, and reading its formulas."""
