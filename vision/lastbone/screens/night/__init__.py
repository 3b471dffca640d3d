"""What game night looks like."""
