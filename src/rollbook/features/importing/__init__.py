"""Importing sheets: what a file means in this campaign, and saving that."""
