"""Joins the camera, the rules and the coach into the answers that the fronts show."""
