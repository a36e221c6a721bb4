"""Exporting a campaign, and restoring one."""
