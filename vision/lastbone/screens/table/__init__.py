"""My turn: the table, and my plays on it."""
