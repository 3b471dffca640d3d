"""The Live table screen, and the server's cameras behind it."""
