"""The one page of a campaign's settings."""
