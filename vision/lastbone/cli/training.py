"""Commands that make and measure the models. Their libraries load only when one runs."""

import json
import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click

from lastbone.cli.errors import plain_errors
from lastbone.cli.options import chosen_profile, data_option, profile_option

FOLDER = click.Path(file_okay=False, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)
model_argument = click.argument("model", type=click.Choice(["detector", "reader"]))
seed_option = click.option("--seed", type=click.IntRange(0), default=1, show_default=True)


@contextmanager
def _training_libraries() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise click.ClickException(
            f'Training needs {error.name}. In a clone, run: pip install ".[train]"'
        ) from error
    except (ValueError, OSError) as error:
        raise click.ClickException(str(error)) from error


@click.command()
@click.argument("folder", type=FOLDER)
@click.option(
    "--kind",
    type=click.Choice(["training", "test", "untidy", "unfamiliar", "samples"]),
    default="training",
    show_default=True,
)
@click.option("--count", type=click.IntRange(1), default=1000, show_default=True, help="Scenes in all.")
@click.option(
    "--backgrounds", type=EXISTING_FOLDER, help="JPEG photos with no dominoes, to use as table tops."
)
@seed_option
def generate(folder: Path, kind: str, count: int, backgrounds: Path | None, seed: int) -> None:
    """Draw labelled scenes into a folder. Run it again to carry on."""
    from lastbone.training.dataset import write_scenes
    from lastbone.training.scenes import exam, fonts, practice, showcase, unfamiliar, untidy

    if (missing := fonts.missing(held_out=kind != "training")) > 0:
        click.echo(
            f"{missing} font families are not installed, so numerals vary less. See datasets/README.md.",
            err=True,
        )
    with _training_libraries():
        if kind == "samples":
            showcase.write_samples(folder, seed)
        elif kind != "training":
            draw = {
                "test": exam.exam_scene,
                "untidy": untidy.untidy_scene,
                "unfamiliar": unfamiliar.unfamiliar_scene,
            }
            write_scenes(folder, count, partial(draw[kind], seed))
        else:
            photos = sorted(backgrounds.glob("*.[jJ][pP]*[gG]")) if backgrounds else []
            if backgrounds and not photos:
                raise click.ClickException(f"{backgrounds} holds no JPEG photos.")
            write_scenes(folder, count, partial(practice.practice_scene, seed, backgrounds=photos))


@click.command()
@model_argument
@click.argument("folders", nargs=-1, required=True, type=EXISTING_FOLDER)
@click.option("--out", type=FILE, help="The checkpoint to write, or to resume. Default: runs/MODEL.pt.")
@click.option(
    "--from", "start", type=EXISTING_FILE, help="Begin with these weights, such as models/reader.pt."
)
@click.option("--minutes", type=click.FloatRange(0, min_open=True), default=30.0, show_default=True)
@click.option(
    "--rate", type=click.FloatRange(0, min_open=True), default=0.004, show_default=True, help="Learning rate."
)
@click.option("--network", type=EXISTING_FILE, help="A YAML file of the layers. Default: those of --from.")
@click.option("--threads", type=click.IntRange(1), default=1, show_default=True)
@click.option(
    "--workers",
    type=click.IntRange(0),
    default=min(12, (os.cpu_count() or 1) - 1),
    help="Processes that make batches. Default: one for each spare core, up to 12.",
)
@seed_option
def train(
    model: str,
    folders: tuple[Path, ...],
    out: Path | None,
    start: Path | None,
    minutes: float,
    rate: float,
    network: Path | None,
    threads: int,
    workers: int,
    seed: int,
) -> None:
    """Train the detector or the reader on labelled folders, on a GPU if there is one."""
    out = out or Path("runs", f"{model}.pt")
    with _training_libraries():
        from lastbone.training.train import train as run

        done = run(
            model,
            list(folders),
            out,
            minutes=minutes,
            seed=seed,
            rate=rate,
            threads=threads,
            workers=workers,
            start=start,
            network=network,
        )
    click.echo(f"{out}: {done.seconds / 60:.1f} minutes in this run, {done.views} pictures seen in all.")


@click.command()
@model_argument
@click.argument("checkpoint", type=EXISTING_FILE)
@click.option("--out", type=FILE, help="Default: the checkpoint's name with .onnx.")
@click.option("--int8", type=EXISTING_FOLDER, help="Work in bytes, over the ranges that these scenes give.")
def export(model: str, checkpoint: Path, out: Path | None, int8: Path | None) -> None:
    """Turn a checkpoint into the ONNX file that the product runs."""
    out = out or checkpoint.with_suffix(".onnx")
    with _training_libraries():
        from lastbone.training.export import export as run

        run(model, checkpoint, out, int8)
    click.echo(out)


@click.command()
@click.argument("folders", nargs=-1, required=True, type=EXISTING_FOLDER)
@click.option("--out", type=FILE, default="runs/fitted.json", show_default=True)
@click.option(
    "--tables",
    type=click.IntRange(0),
    default=12000,
    show_default=True,
    help="Tables to lay for the joints and for what a photo shows. With 0 their shipped fit is kept.",
)
@seed_option
@plain_errors
def calibrate(folders: tuple[Path, ...], out: Path, tables: int, seed: int) -> None:
    """Fit the doubts to the networks' mistakes on labelled folders, and the joints to generated tables."""
    with _training_libraries():
        from lastbone.api.fitted import shipped_fit
        from lastbone.camera.fitted import fitted_to_json
        from lastbone.native.networks import run_onnx
        from lastbone.training.calibration import fit_doubts, fit_joints, fit_subjects, study

        fitted = dict(shipped_fit())
        if tables:
            fitted |= fit_joints(tables, seed)
            fitted |= fit_subjects(tables, seed, fitted)
        text = fitted_to_json(fit_doubts(study(folders, run_onnx, fitted), run_onnx, fitted))
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_text(text)
    click.echo(out)


@click.command()
@click.argument("folder", type=EXISTING_FOLDER)
@click.option("--failures", type=FOLDER, metavar="DIR", help="Draw each photo that was read wrongly here.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one JSON object.")
@profile_option
@data_option
@plain_errors
def evaluate(
    folder: Path, failures: Path | None, as_json: bool, profile: str | None, data: Path | None
) -> None:
    """Read every photo of a labelled folder, and count the exact, the flagged and the silently wrong."""
    from tqdm import tqdm

    from lastbone.camera.photo import PhotoError
    from lastbone.training import evaluation
    from lastbone.training.folders import labelled_rows

    learned = chosen_profile(profile, data)
    by_scene: dict[str, list[evaluation.Verdict]] = defaultdict(list)
    unreadable = False
    for row in tqdm(labelled_rows(folder), "Reading", unit="photo", disable=None):
        try:
            verdict = evaluation.judge_file(folder, row, learned)
        except PhotoError as error:
            click.echo(f"{row['image']}: {error}", err=True)
            unreadable = True
            continue
        kind = (row["kind"],) if "kind" in row else (row.get("scene", "hand"), row.get("face"))
        by_scene["/".join(str(word) for word in kind if word)].append(verdict)
        if verdict.faults:
            click.echo(
                f"{row['image']}: {'; '.join(verdict.faults)}{' (not flagged)' * verdict.silent}", err=True
            )
            if failures:
                evaluation.draw_failure(folder, verdict, failures)
    everything = [verdict for verdicts in by_scene.values() for verdict in verdicts]
    table = {
        name: evaluation.figures(group) for name, group in [*sorted(by_scene.items()), ("all", everything)]
    }
    bands = evaluation.calibration(everything)
    if as_json:
        click.echo(json.dumps({**table, "calibration": bands}))
    else:
        for name, row in table.items():
            line = "exact {exact}/{photos}  flagged {flagged}  silent {silent}  tiles {tiles_right}/{tiles}"
            line += "  guessed {guessed}/{photos}"
            click.echo(f"{name:16} {line.format(**row)}")
        for band in bands:
            click.echo("confidence from {from:<4}  stated {stated:.2%}  right {right}/{tiles}".format(**band))
    if unreadable:
        raise SystemExit(1)
