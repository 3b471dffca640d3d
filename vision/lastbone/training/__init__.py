"""The scene generator, training and export. Loaded only by its own commands."""
