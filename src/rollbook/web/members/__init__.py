"""The members of a guild that plays on its forum, and its roster."""
