"""The Learn my set screen."""
