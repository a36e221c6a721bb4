"""What a verb's form offers a seat."""
