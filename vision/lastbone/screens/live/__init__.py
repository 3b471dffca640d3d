"""The Live table screen, and the state of each table that is being followed."""
