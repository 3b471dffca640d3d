"""A filmed table in large type: what may be played, and then the scores. It never shows a rack."""

import htpy as h
from markupsafe import Markup

from lastbone.draw.diagram import table_svg
from lastbone.draw.marks import Mark, table_marks
from lastbone.game import Rules, words
from lastbone.night.scorecard import Scorecard
from lastbone.night.standings import table_standings, winners
from lastbone.play.round import RoundInPlay
from lastbone.play.table import Table
from lastbone.screens.context import Context
from lastbone.screens.live.scores import hands_card, points_card
from lastbone.screens.live.station import Station
from lastbone.screens.night.recap import recap_card, undo_round
from lastbone.screens.photos import round_keeper
from lastbone.screens.ui.controls import chip, note
from lastbone.screens.ui.learner import learner
from lastbone.screens.ui.voice import announced, spoken
from lastbone.store.lines import CAMERA
from lastbone.store.topics import HOME, round_topic

_VOICE = "table voice"


def _filmed_round(ctx: Context, score: Scorecard | None, rules: Rules) -> RoundInPlay:
    """The one under the camera, which stays until its tiles are swept up."""
    table, rounds = score.table.id if score else HOME, round_keeper(ctx.app)
    ctx.watch(round_topic(table))
    return rounds.round(rounds.filming(table, rules), CAMERA, rules)


def wall(ctx: Context, station: Station, score: Scorecard | None, rules: Rules) -> h.Node:
    play = _filmed_round(ctx, score, rules)
    table, number = play.table, play.where.round
    if score and play.where.table != score.table.id:
        return [_camera_notes(station), h.section(".wall")[h.h2["Shuffle for the new game"]]]
    shown = asking = hands_card(ctx, score, play) if score else None
    # Some play with their hands face up, and then the round goes on.
    goes_on = play.swept or (table.ending and ("fits", None) in table.ending.hindrances)
    if not asking and score and score.finished_rounds >= (number if table.is_played else 1):
        shown = _scores(ctx, score, min(number, score.finished_rounds))
    elif not asking or goes_on:
        shown = [_playing(ctx, play), asking]
    return [_camera_notes(station), shown, points_card(ctx, score, play) if score else None]


def _camera_notes(station: Station) -> h.Node:
    return [
        station.trouble and note("problem", station.trouble),
        station.ended and note("info", "That was the last picture."),
        not station.running and note("info", "Paused. The table and its replays are kept."),
    ]


def voice_switch(ctx: Context) -> h.Element:
    on = bool(ctx.preference(_VOICE))
    return h.span(".needs-voice")[chip("Voice", ctx.on_tap(Context.prefer, _VOICE, not on), on)]


def _calls(ctx: Context, occasion: object, *sayings: str) -> h.Node:
    """assets/voice.js says each of them once."""
    return bool(ctx.preference(_VOICE)) and [
        h.span(hidden=True, data_call=f"{occasion} {said}", data_words=spoken(said)) for said in sayings
    ]


def _playing(ctx: Context, play: RoundInPlay) -> h.Node:
    table = play.table
    if not table.laid:
        return h.section(".wall")[h.h2["Lay the first tile"]]
    status, shown = table.status, table.spread.shown
    # What is only remembered may be left over from the shuffle.
    sure = {n for n in table.laid if not (shown.reading.tiles[n].doubts or shown.reading.tiles[n].hidden)}
    problems = (*status.problems, *table.history.too_soon(status, shown.numbers))
    faults = [p.message for p in problems if p.kind != "no-opening" and sure >= {*p.tiles}]
    feet = (foot for foot in status.incomplete if foot.at in sure and foot.at != status.board.centre)
    called = [*(f"A foot, on the double {words.half(foot.double)}." for foot in feet), *faults]
    last = table.history.last_play(shown.numbers)
    marks = [*([] if last is None else [Mark("lit", last)]), *table_marks(status)]
    title = _what_may_be_played(table)
    return h.section(".wall", announced(" ".join([title, *faults])))[
        h.h2[title],
        status.count is not None and h.p[f"The ends make {status.count}."],
        [note("problem", fault) for fault in faults[-1:]],
        h.div(".diagram")[
            Markup(table_svg(status, face=learner(ctx).face, marks=marks, reading=shown.reading))
        ],
        table.is_played and not table.ending and _calls(ctx, table.first, *called),
    ]


def _what_may_be_played(table: Table) -> str:
    if waiting := table.status.board.waiting:
        return words.sentence(words.needs(waiting[0].value, waiting[0].room)).rstrip(".")
    values = sorted({end.value for end in table.status.board.ends})
    return f"Play {words.either([words.half(value) for value in values])}" if values else "No end is open"


def _scores(ctx: Context, score: Scorecard, number: int) -> h.Node:
    cells, best = score.line(number).cells, winners(table_standings(score))
    points = ", ".join(f"{p.name} {cells[p.id].so_far}" for p in score.players if p.plays_in(number))
    ahead = f"{'Won by' if score.over else 'In the lead:'} {words.either([row.name for row in best], 'and')}."
    return h.section(".wall.scores", style=f"--players: {len(score.players)}")[
        recap_card(ctx, score, number, undo_round(ctx, score, number)),
        _calls(ctx, score.table.id, f"Round {number}. {points}. {ahead}"),
    ]
