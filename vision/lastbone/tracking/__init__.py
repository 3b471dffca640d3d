"""One table over time: where frames come from, the tiles followed through them, and the plays they show."""
