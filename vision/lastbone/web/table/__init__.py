"""Check the table."""
