"""Star Crusade: the Victory Point system of the Star Crusade MUX."""
