"""The season's table: wins, averages and bests, for one game on one set."""

from fractions import Fraction

import htpy as h

from lastbone.night.scorecard import rules_of
from lastbone.night.season import Record, credit, merge_spellings, season
from lastbone.screens.context import Context, Fields
from lastbone.screens.night.words import local_time, long_date
from lastbone.screens.ui.controls import (
    card,
    chip,
    fold,
    heading,
    labelled,
    name,
    name_input,
    note,
    row,
    select,
    submit,
)
from lastbone.screens.ui.typed import whole_number
from lastbone.store.records import Night, Player
from lastbone.store.topics import table_topic


def season_view(ctx: Context) -> h.Node:
    nights = ctx.store.nights.newest_first()
    title = heading("The season", "Every night that is kept here counts.", ctx.link("nights"))
    games = {_game(night): f"{rules_of(night).title}, double-{night.top}" for night in nights}
    game = next((each for each in games if each == ctx.params.get("game")), next(iter(games), None))
    nights = [night for night in nights if _game(night) == game]
    years = list(dict.fromkeys(map(_year, nights)))
    year = ctx.number("year") if ctx.number("year") in years else None
    ctx.watch(*(table_topic(t.id) for n in nights if not n.closed_at for t in ctx.store.tables.of(n.id)))
    records = season(ctx.store, [night for night in nights if year in (None, _year(night))])
    game_chips = [
        chip(text, ctx.link("nights", view="season", game=g), g == game) for g, text in games.items()
    ]
    year_chips = [
        chip(y or "All years", ctx.link("nights", view="season", game=game, year=y), y == year)
        for y in (None, *years)
    ]
    return [
        title,
        row(game_chips),
        len(years) > 1 and row(year_chips),
        _table(records, rules_of(nights[0]).lowest_wins)
        if records
        else note("info", "No round has been played."),
        _spellings(ctx),
        _namesakes(ctx),
    ]


def _game(night: Night) -> str:
    return f"{night.game}-{night.top}"


def _year(night: Night) -> int:
    return local_time(night.started_at).year


def _table(records: list[Record], lowest_wins: bool) -> h.Element:
    def points(score: Fraction | None) -> str:
        return "" if score is None else f"{float(score):.1f}"

    head = h.tr[[h.th(scope="col")[title] for title in ("Player", "Wins", "Games", "Average", "Best")]]
    rows = [
        h.tr[
            h.th(scope="row")[name(r.name)],
            [h.td[figure] for figure in (str(r.wins), str(r.games), points(r.average), points(r.best))],
        ]
        for r in records
    ]
    key = (
        f"The average and the best game are in points a round, and {'lower' if lowest_wins else 'higher'} "
        "is better. A win is first place in a game that reached its end."
    )
    return card(h.table(".season")[h.thead[head], h.tbody[rows]], h.p(".soft")[key])


def _spellings(ctx: Context) -> h.Node:
    names, merged = sorted(ctx.store.regulars.roster(), key=str.casefold), ctx.store.regulars.merged()

    choices = {"": "Choose"} | {each: each for each in names}
    form = h.form(".stack", ctx.on_submit(_merge), data_key=f"merged {len(merged)}")[
        h.div(".pair")[
            select("Count", choices, "", {"name": "spelling"}), select("As", choices, "", {"name": "name"})
        ],
        submit("Merge them", "plain"),
    ]
    part = ctx.store.regulars.part
    done = [
        h.li[h.div["“", name(spelling), "” counts as ", name(under)], chip("Part", ctx.calls(part, spelling))]
        for spelling, under in merged.items()
    ]
    return names and card(fold("One person, two spellings", form, done and h.ul(".history")[done]))


def _namesakes(ctx: Context) -> h.Node:
    names = ctx.store.regulars.names()
    choices = {"": "Choose"} | {str(n): names[n] for n in sorted(names, key=lambda n: names[n].casefold())}
    chosen = str(ctx.memory.get("namesake", ""))
    seats = ctx.store.players.of_regular(int(chosen)) if chosen and chosen in choices else []
    games = {str(seat.id): _played(ctx, seat) for seat in reversed(seats)}
    form = h.form(".stack", ctx.on_submit(_credit), data_key=f"{chosen} {len(seats)}")[
        select("This game", games, "", {"name": "player"}),
        labelled("Was played by", name_input(), "A regular, or a new name."),
        submit("Count it for them", "plain"),
    ]
    which = select("The name", choices, chosen, ctx.on_value(_choose_namesake))
    return names and card(fold("Two people, one name", which, bool(games) and form))


def _played(ctx: Context, seat: Player) -> str:
    table = ctx.store.tables.get(seat.table)
    night = table and ctx.store.nights.get(table.night)
    others = [other.name for other in ctx.store.players.at(seat.table) if other != seat][:3]
    return f"{long_date(night.started_at) if night else ''}, with {', '.join(others)}"


def _choose_namesake(ctx: Context, regular: str) -> None:
    ctx.memory["namesake"] = regular


def _credit(ctx: Context, fields: Fields) -> None:
    credit(ctx.store, whole_number(fields.get("player", ""), "The game"), who := fields.get("name", ""))
    ctx.notify(f"That game now counts for {who}. Its scorecard is unchanged.")


def _merge(ctx: Context, fields: Fields) -> None:
    spelling, under = fields.get("spelling", ""), fields.get("name", "")
    merge_spellings(ctx.store, spelling, under)
    ctx.notify(f"{spelling} now counts as {under}. Old scorecards are unchanged.")
