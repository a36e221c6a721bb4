"""What a seat may do, and what it may see."""
