"""Taking a campaign to and from other files."""
