"""The host's bonus or penalty."""

import htpy as h

from lastbone.night.scorecard import Scorecard
from lastbone.screens.night.posting import post_score
from lastbone.screens.ui.controls import card, fold, labelled, number_input, submit
from lastbone.store.records import LONGEST_REASON, Player


def adjustment_form(score: Scorecard, player: Player, number: int) -> h.Element:
    effects = {"+": "add points", "-": "take points off"}
    penalty, bonus = ("+", "-") if score.rules.lowest_wins else ("-", "+")
    which = h.select(name="sign")[
        h.option(value=penalty)[f"Penalty: {effects[penalty]}"],
        h.option(value=bonus)[f"Bonus: {effects[bonus]}"],
    ]
    reason = h.input(name="reason", required=True, maxlength=LONGEST_REASON, dir="auto", autocomplete="off")
    given = sum(entry.kind == "adjustment" for entry in score.line(number).cells[player.id].history)
    form = h.form(".stack", post_score(score, player, number, "adjustment"), data_key=f"adjusted {given}")[
        h.div(".fields")[labelled("Which", which), labelled("Points", number_input("amount", required=True))],
        labelled("Reason", reason, "The whole table can see it."),
        submit("Give it", "plain"),
    ]
    return card(fold("Bonus or penalty", form))
