"""What only a browser alone shows: starting up, and where its campaigns are kept."""
