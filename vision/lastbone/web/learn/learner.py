"""How this browser likes to be taught: child mode, and numerals or pips."""

from dataclasses import asdict, dataclass, replace

import htpy as h

from lastbone.draw.tile import Face
from lastbone.web.ui.controls import chip, row
from lastbone.web.ui.tab import tab
from lastbone.web.ui.taps import on_tap


@dataclass(frozen=True)
class Learner:
    """`child`: big tiles, few words, and everything read aloud."""

    child: bool = False
    face: Face = "numerals"


def learner() -> Learner:
    now = tab()
    return Learner(**(now.store.preferences.get(now.visitor.device, "learner") or {}))


def learner_choices() -> h.Element:
    me = learner()
    return row(
        chip("Child mode", on_tap(_become, replace(me, child=not me.child)), me.child),
        chip("Numerals", on_tap(_become, replace(me, face="numerals")), me.face == "numerals"),
        chip("Pips", on_tap(_become, replace(me, face="pips")), me.face == "pips"),
    )


def _become(me: Learner) -> None:
    now = tab()
    now.store.preferences.set(now.visitor.device, "learner", asdict(me))
