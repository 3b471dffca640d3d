"""Brings a night up to date from a file of it, losing no score or photo from either side."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from lastbone.night.night_file import NightFile
from lastbone.store.records import RESULT_KINDS, Entry, Player, ScoreSheet, Undo
from lastbone.store.store import Store

T = TypeVar("T", Entry, Player, ScoreSheet)


class Merge:
    """Scores from both sides are kept. Names, seats and settings follow the file, unless it is the older."""

    def __init__(self, store: Store, night: int, read: NightFile) -> None:
        self._store, self._night, self._read = store, night, read
        self._regulars: dict[int, int] = {}

    def apply(self) -> None:
        store, read, here = self._store, self._read, self._store.sheets(self._night)
        theirs, ours = ([e for sheet in sheets for e in _written(sheet)] for sheets in (read.sheets, here))
        wanted = {photo for entry in theirs for photo in entry.photos} & read.photos.keys()
        for photo in wanted - store.photos.jpegs(wanted).keys():
            store.photos.add(photo, "", read.photos[photo])
        # The older is told by its history, since two devices' clocks may disagree.
        if _history(theirs) < _history(ours):
            for new, old in _same_entries(theirs, ours)[0]:
                store.entries.attach((old or new).token, new.photos)
            return
        tables, extra = _paired(read.sheets, here, _share_a_token, _same_name, _share_a_score)
        seats = [self._pair_players(*pair) for pair in tables]
        for pair, players in zip(tables, seats, strict=True):
            self._update_table(*pair, players)
        for sheet in extra:
            if not _written(sheet):
                store.tables.remove(sheet.table.id)
        store.regulars.drop_unused()

    def _pair_players(
        self, theirs: ScoreSheet, ours: ScoreSheet | None
    ) -> list[tuple[Player, Player | None]]:
        if ours is None:
            return [(player, None) for player in theirs.players]

        def by_token(a: Player, b: Player) -> bool:
            return bool({e.token for e in _of(theirs, a)} & {e.token for e in _of(ours, b)})

        def by_score(a: Player, b: Player) -> bool:
            return bool({_content(e) for e in _of(theirs, a)} & {_content(e) for e in _of(ours, b)})

        pairs, extra = _paired(
            theirs.players, ours.players, by_token, lambda a, b: a.name == b.name, by_score
        )
        # Partners go by seat, so one who has only been renamed must keep theirs.
        extra = [player for player in extra if not _of(ours, player)]
        for place, (new, old) in enumerate(pairs):
            if old is None and place < len(ours.players) and ours.players[place] in extra:
                extra.remove(ours.players[place])
                pairs[place] = new, ours.players[place]
        for player in extra:
            if all(other.took_over != player.id for other in ours.players):
                self._store.players.remove(player.id)
        self._regulars |= {new.regular: old.regular for new, old in pairs if old and new.name == old.name}
        return pairs

    def _update_table(
        self, theirs: ScoreSheet, ours: ScoreSheet | None, players: list[tuple[Player, Player | None]]
    ) -> None:
        tables, new = self._store.tables, theirs.table
        settings = new.name, new.hand_size, new.rounds, new.target
        table = ours.table.id if ours else tables.add(self._night, *settings)
        tables.change(table, *settings)
        tables.set_ended_early(table, new.ended_early)
        for number, notes in theirs.notes.items():
            tables.record_opening(table, number, notes.opening)
            tables.record_layout(table, number, notes.layout)
        ids: dict[int | None, int] = {}
        for player, old in players:
            ids[player.id] = self._update_player(table, player, old, ids.get(player.took_over))
            self._update_scores(ids[player.id], _of(theirs, player), _of(ours, old) if ours and old else [])

    def _update_player(self, table: int, new: Player, old: Player | None, took_over: int | None) -> int:
        players, regulars = self._store.players, self._store.regulars
        if new.regular not in self._regulars:
            present = set(map(regulars.person, self._regulars.values()))
            self._regulars[new.regular] = regulars.enrol(self._read.regulars[new.regular], present)
        player = old.id if old else players.add_regular(table, new.name, self._regulars[new.regular])
        if old and new.name != old.name:
            players.set_name(player, new.name)
            players.set_regular([player], self._regulars[new.regular])
        players.set_rounds(player, new.first_round, new.last_round)
        players.set_help(player, new.help_on)
        players.set_took_over(player, took_over)
        return player

    def _update_scores(self, player: int, theirs: list[Entry], ours: list[Entry]) -> None:
        entries, (pairs, only_here) = self._store.entries, _same_entries(theirs, ours)
        # Where each side has a result that the other has not counted, a person chooses between them.
        uncounted = only_here + [old for new, old in pairs if old and new.waiting]
        contested, added_to = {entry.round: entry for entry in uncounted if _stands(entry)}, set()
        for new, old in pairs:
            rival = contested.get(new.round)
            if old is None:
                if rival and _stands(new) and _content(rival)[:-1] != _content(new)[:-1]:
                    new = replace(new, held="conflict", accepted_by=None)
                token = secrets.token_hex(16) if entries.get(new.token) else new.token
                entries.add(replace(new, player=player, token=token))
                added_to.add(new.round)
                continue
            self._update_entry(new, old)
            if new.round in added_to and not rival and new.on_card and (kept := entries.get(old.token)):
                entries.accept(kept)  # it is the later of the two in the file

    def _update_entry(self, new: Entry, old: Entry) -> None:
        entries = self._store.entries
        entries.attach(old.token, new.photos)
        if new.accepted_by and not old.on_card:
            photos = (*old.photos, *new.photos)
            entries.accept(replace(new, token=old.token, player=old.player, device=old.device, photos=photos))
        elif new.on_card == old.on_card:
            # The first release noted that an entry was undone, and kept no more.
            unlogged = [Undo(True, True, False, new.undone_at)] if new.undone_at and not old.undone_at else []
            for undo in new.undos[len(old.undos) :] if new.undos or old.undos else unlogged:
                entries.undo(old, undo)


def _paired(
    theirs: Sequence[T], ours: Sequence[T], *tests: Callable[[T, T], bool]
) -> tuple[list[tuple[T, T | None]], list[T]]:
    """Each of theirs with its match among ours, by the surest test first; and the rest of ours."""
    found: list[T | None] = [None] * len(theirs)
    free = list(ours)
    for test in tests:
        for place, item in enumerate(theirs):
            if found[place] is None and (match := next((each for each in free if test(item, each)), None)):
                found[place] = match
                free.remove(match)
    return list(zip(theirs, found, strict=True)), free


def _same_entries(
    theirs: list[Entry], ours: list[Entry]
) -> tuple[list[tuple[Entry, Entry | None]], list[Entry]]:
    return _paired(theirs, ours, lambda a, b: a.token == b.token, lambda a, b: _content(a) == _content(b))


def _share_a_token(a: ScoreSheet, b: ScoreSheet) -> bool:
    return bool({entry.token for entry in _written(a)} & {entry.token for entry in _written(b)})


def _same_name(a: ScoreSheet, b: ScoreSheet) -> bool:
    return a.table.name == b.table.name


def _share_a_score(a: ScoreSheet, b: ScoreSheet) -> bool:
    return bool(set(map(_content, _written(a))) & set(map(_content, _written(b))))


def _written(sheet: ScoreSheet) -> tuple[Entry, ...]:
    return (*sheet.entries, *sheet.held)


def _of(sheet: ScoreSheet, player: Player) -> list[Entry]:
    return [entry for entry in _written(sheet) if entry.player == player.id]


def _content(entry: Entry) -> tuple[object, ...]:
    """What an entry is known by where its token was not exported."""
    return entry.round, entry.kind, entry.tiles, entry.amount, entry.made_at


def _history(entries: list[Entry]) -> set[object]:
    return {(_content(entry), undone) for entry in entries for undone in range(len(entry.undos) + 1)}


def _stands(entry: Entry) -> bool:
    return entry.kind in RESULT_KINDS and entry.on_card and not entry.undone_at
