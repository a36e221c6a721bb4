"""Campaigns: the referee, the log and the file that holds them."""
