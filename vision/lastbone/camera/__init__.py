"""From a photo to a reading: locate, read, group and join, decode."""
