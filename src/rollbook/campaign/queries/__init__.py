"""Questions about a campaign, answered for one seat. Nothing here changes anything."""
