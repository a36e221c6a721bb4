"""Applying for a seat by a link, and the GM's answer."""
