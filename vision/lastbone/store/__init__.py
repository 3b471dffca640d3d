"""What Last Bone keeps between runs, in SQLite files in the data folder."""
