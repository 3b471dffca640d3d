"""Teaching: hints from photos, lessons and practice."""
