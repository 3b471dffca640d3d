"""From a photo to a reading. `pipeline.py` runs the five steps."""
