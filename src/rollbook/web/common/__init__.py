"""What every page is built on."""
