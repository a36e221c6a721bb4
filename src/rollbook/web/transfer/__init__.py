"""Downloading a campaign, and restoring one."""
