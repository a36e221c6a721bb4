"""The reply that tells a forum what is new in a scene, and how far each seat has copied."""
