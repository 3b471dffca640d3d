"""Advice, its reasons, and computer players. All of it works from a `View`, never from hidden tiles."""
