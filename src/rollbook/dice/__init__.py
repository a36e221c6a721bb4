"""Free dice: their notation, rolling them, and their exact odds."""
