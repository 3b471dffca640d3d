"""The pocket edition: the same screens and pipeline in a browser alone. `site.py` builds it."""
