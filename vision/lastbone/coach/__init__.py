"""Advice, its reasons, and computer players. All of it works from a `PlayerView`, never from hidden tiles."""
