"""What runs once for the whole app: keys, limits, routes and the photo reader."""
