"""After Save round: who went out, who leads, and who opens."""

import htpy as h

from lastbone.game.words import either, half
from lastbone.night.openings import highest_unused, opening_double, starter, used_doubles
from lastbone.night.scorecard import RoundLine, Scorecard
from lastbone.night.standings import table_standings, winners
from lastbone.screens.ui.voice import announced, read_aloud


def recap(score: Scorecard, line: RoundLine) -> h.Element:
    results = ((player, line.cells[player.id].result) for player in score.players)
    out = [
        player.name for player, result in results if result and result.kind == "tiles" and not result.tiles
    ]
    said = [f"{out[0]} went out."] if out else []
    if best := winners(table_standings(score)):
        verb = "won" if score.over else "lead" + "s" * (len(best) == 1)
        said.append(f"{either([row.player.name for row in best], 'and')} {verb} with {best[0].score}.")
    if score.current:
        said.append(_who_opens(score, score.current.number))
    title = f"Round {line.number} is saved"
    words = " ".join([f"{title}.", *said])
    return h.section(".answer", announced(words))[
        h.header[h.h2[title], read_aloud(words)], [h.p[sentence] for sentence in said]
    ]


def _who_opens(score: Scorecard, number: int) -> str:
    first, double = starter(score, number), opening_double(score, number)
    if first:
        return f"{first.name} starts round {number}" + (
            f", on the double {half(double)}." if double is not None else "."
        )
    if score.rules.lead == "unused-double" and (unused := highest_unused(score, number)) is not None:
        all_noted = len(used_doubles(score, besides=number)) == number - 1
        asking = f" Who has the double {half(unused)}?" * all_noted
        return f"The highest unused double opens round {number}.{asking}"
    lead = "highest double" if double is None else f"double {half(double)}"
    return f"Whoever has the {lead} opens round {number}."
