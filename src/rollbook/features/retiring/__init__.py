"""Taking characters out of play, and bringing them back."""
