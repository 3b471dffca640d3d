"""Turns the product's own errors into click's, so that no command ends in a traceback."""

import functools
from collections.abc import Callable
from typing import Any

import click

from lastbone.game import InputError
from lastbone.store.database import StoreError


def plain_errors(command: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(command)
    def guarded(**arguments: Any) -> None:
        try:
            command(**arguments)
        except InputError as error:
            raise click.UsageError(str(error)) from error
        except BrokenPipeError:
            raise
        except (StoreError, OSError) as error:
            raise click.ClickException(str(error)) from error

    return guarded
