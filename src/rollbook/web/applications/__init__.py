"""The pages for applicants, and for the GM who answers them."""
