"""After a round: who went out, who leads, and who opens."""

import htpy as h

from lastbone.game.words import either, half
from lastbone.night.openings import highest_unused, opening_double, starter, used_doubles
from lastbone.night.scorecard import RoundLine, Scorecard
from lastbone.night.standings import table_standings, winners
from lastbone.screens.context import Context
from lastbone.screens.ui.voice import announced, read_aloud


def recap_card(ctx: Context, score: Scorecard, number: int, *, opener: bool = True) -> h.Node:
    """Nothing until that round is finished. `opener` is off where the page already says who opens."""
    if not 1 <= number <= len(score.rounds) or not (line := score.line(number)).finished:
        return None
    said = [_who_went_out(score, line), _who_leads(score), _who_opens(score) if opener else ""]
    title = f"Round {number} is saved"
    words = " ".join(filter(None, [f"{title}.", *said]))
    return h.section(".recap", announced(words))[
        h.header[h.h2[title], read_aloud(words)], [h.p[sentence] for sentence in said if sentence]
    ]


def _who_went_out(score: Scorecard, line: RoundLine) -> str:
    """A typed total does not say, since a last tile can count nothing."""
    results = {p.name: result for p in score.players if (result := line.cells[p.id].result)}
    if score.rules.shape == "grid":
        takers = [name for name, result in results.items() if result.kind == "last-pair"]
        return f"{takers[0]} took the last pair." if takers else ""
    if out := [name for name, result in results.items() if result.kind == "tiles" and not result.tiles]:
        return f"{either(out, 'and')} went out."
    unclear = any(result.kind == "total" and not result.amount for result in results.values())
    return "" if unclear else "Nobody went out."


def _who_leads(score: Scorecard) -> str:
    if not (best := winners(table_standings(score))):
        return ""
    verb = "won" if score.over else "leads" if len(best) == 1 and not best[0].partner else "lead"
    return f"{either([row.name for row in best], 'and')} {verb} with {best[0].score}."


def _who_opens(score: Scorecard) -> str:
    if score.current is None:
        return ""
    number = score.current.number
    first, double = starter(score, number), opening_double(score, number)
    if first:
        on = "" if double is None else f", on the double {half(double)}"
        return f"{first.name} starts round {number}{on}."
    if double is not None:
        return f"Whoever has the double {half(double)} opens round {number}."
    if score.rules.lead == "unused-double" and (unused := highest_unused(score, number)) is not None:
        all_noted = len(used_doubles(score, besides=number)) == number - 1
        asking = f" Who has the double {half(unused)}?" * all_noted
        return f"The highest unused double opens round {number}.{asking}"
    return f"Whoever has the highest double opens round {number}."
