"""`lastbone pocket`."""

from pathlib import Path

import click

from lastbone.cli.errors import plain_errors


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--source", metavar="URL", help="The repository to link to, beside the site's own source.zip.")
@plain_errors
def pocket(folder: Path, source: str | None) -> None:
    """Write the phone-only edition to DIR, as static files. Needs Node.js."""
    from lastbone.hosts.pocket.runtimes import BuildError
    from lastbone.hosts.pocket.site import write_site

    if source and not source.startswith(("https://", "http://")):
        raise click.BadParameter("give a web address, starting with https://", param_hint="--source")
    try:
        size = write_site(folder, source)
    except BuildError as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"Wrote the pocket edition to {folder} ({size / 1e6:.0f} MB). Serve that folder over HTTPS.")
