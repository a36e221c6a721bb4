"""Being away for a while."""
