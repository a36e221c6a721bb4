"""What a change from one set of rules to another comes to."""
