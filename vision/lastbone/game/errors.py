"""Refusals whose message is meant for the person at the table."""


class InputError(ValueError):
    """Tiles, a set, a deal or a house rule that cannot be used."""


class IllegalMoveError(ValueError):
    """A move that the rules do not allow."""
