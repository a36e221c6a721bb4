"""How a sheet came to be as it is."""
