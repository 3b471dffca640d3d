"""An evening: seats, entries and standings, and who may change them. No HTML."""
