"""The end of a round in one sweep: one photo of every hand, names on them, and Save round."""
