"""What anyone who holds a result's link may see."""
