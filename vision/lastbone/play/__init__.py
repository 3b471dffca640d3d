"""The round in play at one table. All that is known of it is a function of its journal.

No HTML, no pixels and no clock. NumPy is loaded only once there is a sighting.
"""
