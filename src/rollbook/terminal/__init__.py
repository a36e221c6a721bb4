"""The terminal: single commands, scene files and a prompt."""
