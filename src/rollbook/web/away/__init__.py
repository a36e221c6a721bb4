"""The page that says who is away."""
