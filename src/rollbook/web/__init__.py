"""The shared table: pages, live updates and the HTTP API. The referee does all the judging."""
