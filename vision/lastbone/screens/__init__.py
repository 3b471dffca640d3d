"""The screens: functions from a context to HTML, for any host. seam.py says what a host supplies."""
