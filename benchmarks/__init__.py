"""Speed and memory, as ratios measured in one run."""

PARTS = ("commands", "odds", "fights", "serving", "guild", "hosting", "files", "growth", "browser")
