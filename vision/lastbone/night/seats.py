"""Which phone may take which seat. Once there are scores to change, that takes the host's yes."""

from dataclasses import dataclass, field

from lastbone.game import InputError
from lastbone.night.visitor import NotAllowedError, Visitor
from lastbone.store.records import Player
from lastbone.store.store import Store


@dataclass(frozen=True)
class Seating:
    store: Store = field(repr=False)
    visitor: Visitor

    def why_ask(self, player: Player) -> str | None:
        """Why this phone needs the host's yes for that seat, if it does."""
        if self.visitor.is_host or player.device == self.visitor.device:
            return None
        if scored_as := self.store.players.scored_as(self.visitor.device):
            return f"This phone has scored as {scored_as[0].name}."
        if any(entry.player == player.id for entry in self.store.entries.at(player.table)):
            return f"{player.name} has scores already."
        return None

    def take_seat(self, player_id: int) -> None:
        with self.store.database.transaction():
            if why := self.why_ask(self._at_my_table(player_id)):
                raise NotAllowedError(f"{why} Ask the host for the seat.")
            self.store.players.take_seat(player_id, self.visitor.device)

    def leave_seat(self) -> None:
        """For a wrong tap. After scoring it takes the host, so that nobody scores and then disowns it."""
        players, device = self.store.players, self.visitor.device
        with self.store.database.transaction():
            if held := players.seated_on(device):
                if not self.visitor.is_host and held in players.scored_as(device):
                    raise NotAllowedError(
                        f"This phone has scored as {held.name}. Ask the host to free the seat."
                    )
                players.free_seat(held.id)

    def ask_for_seat(self, player_id: int | None) -> None:
        """Even for one that another phone holds, since a new browser is another phone. None withdraws."""
        if player_id is not None:
            self._at_my_table(player_id)
        self.store.players.ask_for_seat(player_id, self.visitor.device)

    def answer(self, device: str, player_id: int, yes: bool) -> None:
        """Does nothing if that phone has since asked for another seat than the one the host was shown."""
        self.visitor.require_host()
        players = self.store.players
        with self.store.database.transaction():
            if (asked := players.seat_requests().get(device)) and asked.id == player_id:
                players.ask_for_seat(None, device)
                if yes:
                    players.free_seat(player_id)
                    players.take_seat(player_id, device)

    def _at_my_table(self, player_id: int) -> Player:
        player, night = self.store.players.get(player_id), self.store.nights.tonight()
        if not player or not night or player.table not in [t.id for t in self.store.tables.of(night.id)]:
            raise InputError("That player is not in tonight's game.")
        if not self.visitor.may_see(player.table):
            raise NotAllowedError("That is another table. Scan its code to see it.")
        return player
