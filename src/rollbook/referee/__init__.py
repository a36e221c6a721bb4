"""The one path that every command takes: authorise, judge, record, undo. And the secrecy filter."""
