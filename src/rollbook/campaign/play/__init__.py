"""The write path: from a submission to its entries in the log."""
