"""The front page, and the links that let people in."""
