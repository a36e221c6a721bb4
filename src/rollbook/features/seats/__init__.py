"""Who is at a campaign: their seats, their links and their chat accounts."""
