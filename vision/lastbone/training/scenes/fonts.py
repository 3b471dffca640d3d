"""Digit shapes from the open-licence fonts installed on this computer."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from lastbone.camera.arrays import Floats

HEIGHT = 72
FOLDERS = ("/usr/share/fonts", "~/.local/share/fonts", "~/.fonts", "~/Library/Fonts", "/Library/Fonts")
# Starts of file names, in lower case. No test family is ever trained on.
TRAINING_FAMILIES = (
    "allerta", "andika", "averiasans", "b612-", "bebasneue", "c059", "caladea", "cantarell", "carlito",
    "comfortaa", "comicneue", "dejavusans", "dejavuserif", "dosis", "freesans", "freeserif", "gillius",
    "go-", "inter-", "jura", "lato", "leaguespartan", "lemonada", "liberationmono", "liberationsans",
    "liberationserif", "nationalpark", "nimbusroman", "nimbussans", "opensans", "p052", "play-",
    "quattrocento", "quicksand", "roboto-", "robotocondensed", "robotoslab", "routed-gothic", "tuffy",
    "universalis", "urwbookman", "urwgothic", "yanone",
    "anonymous", "cmunss", "cmunsx", "fantasque", "firacode", "gfsneohellenic", "hack-", "inconsolata",
    "jetbrains", "leaguemono", "mononoki", "mplus1-", "mplus2-", "mplus1code", "ocrb.", "radis",
)  # fmt: skip
TEST_FAMILIES = ("cabin-", "charis", "clearsans", "karla", "manrope", "oxygen-sans", "pts", "sora")
SKIPPED_CUTS = ("thin", "hair", "light", "outline", "ital", "obli", "math", "half")


@cache
def families(held_out: bool) -> tuple[tuple[Path | None, ...], ...]:
    """Font files by family. None is Pillow's own font, so a bare machine can still draw numerals."""
    files = sorted(f for folder in FOLDERS for f in Path(folder).expanduser().rglob("*.[ot]tf"))
    usable = [f for f in files if not any(cut in f.name.lower() for cut in SKIPPED_CUTS)]
    names = TEST_FAMILIES if held_out else TRAINING_FAMILIES
    found = [tuple(f for f in usable if f.name.lower().startswith(name)) for name in names]
    return tuple(family for family in found if family) or ((None,),)


def missing(held_out: bool) -> int:
    """How many of the listed families this computer lacks."""
    return len(TEST_FAMILIES if held_out else TRAINING_FAMILIES) - sum(
        f != (None,) for f in families(held_out)
    )


@cache
def digits(path: Path | None) -> tuple[Floats, ...]:
    """Masks of 0 to 9, cropped tight and brought to one height."""
    font = ImageFont.truetype(path, 110) if path else ImageFont.load_default(110)
    masks = []
    for digit in "0123456789":
        page = Pillow.new("L", (200, 220))
        ImageDraw.Draw(page).text((40, 20), digit, fill=255, font=font)
        mask = np.asarray(page.crop(page.getbbox()), np.float32) / 255
        width = max(4, round(mask.shape[1] * HEIGHT / mask.shape[0]))
        masks.append(cv2.resize(mask, (width, HEIGHT), interpolation=cv2.INTER_AREA))
    return tuple(masks)
