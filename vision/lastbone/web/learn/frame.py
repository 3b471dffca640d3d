"""What every learning screen has around it."""

import htpy as h

from lastbone.web.learn.learner import learner
from lastbone.web.learn.voice import load_script
from lastbone.web.ui.controls import heading
from lastbone.web.ui.panel import panel
from lastbone.web.ui.tab import go_to
from lastbone.web.ui.taps import on_tap


def learning_page(title: h.Node, lead: h.Node, *body: h.Node, back: bool = True) -> None:
    top = heading(title, lead, on_tap(go_to, "learn") if back else None)
    panel(h.div(class_=["learning", "stack", {"child": learner().child}])[top, body])
    load_script()
