"""Force d20: the rules of a play-by-post Star Wars guild."""
