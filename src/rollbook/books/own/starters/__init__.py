"""Rules files for the common shapes of house system. Each is offered under its file's name."""
