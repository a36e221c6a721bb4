"""What a chat bot keeps about its channels."""
