"""What the commands and the screens both call: score a photo, check a table, settle a round."""
