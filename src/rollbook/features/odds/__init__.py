"""The chances of a line, advice for a move, and the outlook of an encounter."""
