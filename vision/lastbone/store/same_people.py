"""Which of a night's players were one person, in data from before that was written down."""

from collections.abc import Sequence

from lastbone.store.records import Entry, Player


def same_people(players: Sequence[Player], entries: Sequence[Entry]) -> list[list[Player]]:
    """A player who was moved left one table, and then began under the same name at another."""
    began: dict[int, dict[int, str]] = {player.id: {} for player in players}
    for entry in entries:
        began[entry.player].setdefault(entry.round, entry.made_at)

    def moved(was: Player, now: Player) -> bool:
        after = all(max(began[was.id].values(), default="") <= moment for moment in began[now.id].values())
        alike = was.name.casefold() == now.name.casefold() and was.table != now.table
        return alike and was.last_round is not None and after

    def order(player: Player) -> tuple[bool, str, int]:
        left = player.last_round is not None
        return not left, min(began[player.id].values(), default="") * left, player.id

    people: list[list[Player]] = []
    for player in sorted(players, key=order):
        if seats := next((seats for seats in people if moved(seats[-1], player)), None):
            seats.append(player)
        else:
            people.append([player])
    return sorted(people, key=lambda seats: seats[0].id)
