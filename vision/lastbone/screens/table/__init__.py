"""The table and my plays on it. The live table and Can I go? are made of these parts too."""
