"""What the verbs do: the rules, played on the records of a campaign."""
