"""Speed and memory, as ratios measured in one run."""

PARTS = (
    "commands",
    "odds",
    "fights",
    "own_rules",
    "replies",
    "threads",
    "serving",
    "pictures",
    "guild",
    "hosting",
    "files",
    "growth",
    "browser",
)
