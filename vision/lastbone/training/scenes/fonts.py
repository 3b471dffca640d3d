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
LIKE_TEST_FAMILIES = (
    "cabin",
    "charis",
    "charter",
    "clearsans",
    "karla",
    "manrope",
    "oxygen",
    "pts",
    "ptn",
    "ptc",
    "sora",
)
COLLECTIONS = tuple(f"/usr/share/texlive/texmf-dist/fonts/{kind}" for kind in ("opentype", "truetype"))
# Keeps a digit that is one solid bar from having no spread to correlate.
_RAMP = np.linspace(0, 1e-3, 96)
SKIPPED_CUTS = ("thin", "hair", "light", "outline", "ital", "obli", "math", "half", "drm", "awesome", "emoji")


@cache
def families(held_out: bool) -> tuple[tuple[Path | None, ...], ...]:
    """Font files by family. None is Pillow's own font, so a bare machine can still draw numerals."""
    files = sorted(f for folder in FOLDERS for f in Path(folder).expanduser().rglob("*.[ot]tf"))
    usable = [f for f in files if not any(cut in f.name.lower() for cut in SKIPPED_CUTS)]
    names = TEST_FAMILIES if held_out else TRAINING_FAMILIES
    found = [tuple(f for f in usable if f.name.lower().startswith(name)) for name in names]
    return tuple(family for family in found if family) or ((None,),)


@cache
def collection() -> tuple[tuple[Path, ...], ...]:
    """The families of TeX Live's open fonts whose digits are plain enough for a domino."""
    found: dict[str, list[Path]] = {}
    for file in sorted(file for root in COLLECTIONS for file in Path(root).rglob("*.[ot]tf")):
        if not any(word in file.name.lower() for word in (*SKIPPED_CUTS, *LIKE_TEST_FAMILIES)):
            family = ImageFont.truetype(file, 10).getname()[0] or file.stem
            found.setdefault(family, []).append(file)
    plain = (tuple(filter(_plain_digits, files[:: len(files) // 4 + 1])) for files in found.values())
    return tuple(filter(None, plain))


def _plain_digits(path: Path) -> bool:
    """Digits of one height, each more like itself in Pillow's own font than like most other digits."""
    font = ImageFont.truetype(path, 110)
    heights = [font.getmask(digit).size[1] * bool(font.getmask(digit).getbbox()) for digit in "0123456789"]
    if min(heights) < max(40, 0.85 * max(heights)):
        return False
    eight = digits(path)[8]
    if not (0.27 < eight.mean() < 0.85 and eight.shape[1] < 1.1 * HEIGHT):
        return False
    these, known = (
        np.array(
            [cv2.resize(mask, (8, 12), interpolation=cv2.INTER_AREA).ravel() + _RAMP for mask in digits(p)]
        )
        for p in (path, None)
    )
    likeness = np.corrcoef(these, known)[:10, 10:]
    return bool(((likeness > likeness.diagonal()[:, None]).sum(1) < 2).sum() >= 8)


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
