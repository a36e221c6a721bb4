"""What the bots share: a member's place at a campaign, and what is told to the room."""
