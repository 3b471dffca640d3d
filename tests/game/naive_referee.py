"""A slow second opinion on whose turn it is, what they may do, and the points.

It shares no code with the engine. It keeps only the list of tiles laid, and works everything out again
from that at each move.
"""

PUBLIC = -1


class Referee:
    def __init__(self, game, top, options, hands, boneyard, turn, centre):
        self.game, self.top, self.options = game, top, dict(options)
        self.hands = [list(hand) for hand in hands]
        self.boneyard = [] if game == "block" else list(boneyard)
        self.turn = turn
        self.table = [] if centre is None else [{"halves": centre, "parent": None, "owner": PUBLIC}]
        self.markers = set()
        self.had_first_turn = set() if options.get("first-turn") == "run" else set(range(len(hands)))
        self.scored = [0] * len(hands)
        self.start_turn()

    def start_turn(self):
        self.laid, self.drew, self.own_played = 0, None, False
        self.has_drawn = self.owes = False
        self.first_turn = self.turn not in self.had_first_turn and not self.unfinished()

    def children(self, index):
        return [entry for entry in self.table if entry["parent"] == index]

    def doubles(self):
        return [i for i, entry in enumerate(self.table) if entry["halves"][0] == entry["halves"][1]]

    def needs(self, index):
        if self.game == "long-beach-bones":
            return 3 if index else 4 if self.top == 6 else 6 if self.top == 9 else 8
        if self.game == "chicken-foot":
            return 3 if index else int(self.options["opening"])
        return int(index > 0 and self.options.get("cover-doubles") == "yes")

    def unfinished(self):
        return [i for i in self.doubles() if len(self.children(i)) < self.needs(i)]

    def spinner(self):
        return self.doubles()[0] if self.game == "all-fives" and self.doubles() else None

    def places(self):
        """(tile index, number wanted, owner) for every place with room."""
        found = []
        for index, entry in enumerate(self.table):
            (near, far), children = entry["halves"], self.children(index)
            if index == 0 and self.game == "mexican-train":
                started = [child["owner"] for child in children]
                found += [(0, far, seat) for seat in range(len(self.hands)) if seat not in started]
                if started.count(PUBLIC) < int(self.options["public-trains"]):
                    found.append((0, far, PUBLIC))
            elif index == 0 and near != far:
                taken = [child["halves"][0] for child in children]
                found += [(0, value, entry["owner"]) for value in (near, far) if value not in taken]
            elif index == self.spinner():
                if len(children) + (index > 0) < 4:
                    found.append((index, far, PUBLIC))
            elif len(children) < (max(self.needs(index), 1 if index else 2) if near == far else 1):
                found.append((index, far, entry["owner"]))
        return found

    def allowed(self, seat, markers, first_turn=False):
        places = self.places()
        if self.unfinished():
            return [place for place in places if place[0] in self.unfinished()]
        if first_turn:
            return [place for place in places if place[2] == seat]
        if self.game == "mexican-train":
            return [place for place in places if place[2] in {seat, PUBLIC, *markers}]
        if any(place[2] == seat for place in places):
            return [place for place in places if place[2] == seat]
        return [place for place in places if place[2] == PUBLIC]

    def moves(self):
        tiles = [self.drew] if self.drew else self.hands[self.turn]
        places = self.allowed(self.turn, self.markers, self.first_turn)
        plays = {(tile, *place) for tile in tiles for place in places if place[1] in tile}
        if self.drew:
            return plays | {"pass"} if self.game == "long-beach-bones" or not plays else plays
        if not self.laid or self.owes:
            return plays or {"draw" if self.boneyard else "pass"}
        if self.first_turn:
            return plays | {"pass"} | ({"draw"} if self.boneyard else set())
        return plays if plays and self.options["toes"] == "must-lay-all" else plays | {"pass"}

    def count(self):
        total = 0
        for index, value, _ in self.places():
            if index == self.spinner():
                total += 2 * value * (len(self.children(index)) + (index > 0) < 2)
            else:
                total += value * (2 if index in self.doubles() else 1)
        return total

    def over(self):
        if not all(self.hands):
            return True
        if self.boneyard or self.laid or self.drew:
            return False
        seats = range(len(self.hands))
        return not any(
            p[1] in t for seat in seats for p in self.allowed(seat, seats) for t in self.hands[seat]
        )

    def make(self, move):
        if move == "pass":
            return self.end_turn()
        if move == "draw":
            self.hands[self.turn].append(tile := self.boneyard.pop(0))
            self.drew = None if self.game in ("draw", "all-fives") else tile
            self.has_drawn = True
        elif self.game == "mexican-train" and not self.table:
            self.hands[self.turn].remove(move[0])
            self.table.append({"halves": move[0], "parent": None, "owner": PUBLIC})
        elif not self.lay(*move):
            return self.end_turn()
        if (self.laid or self.drew) and self.moves() == {"pass"}:
            self.end_turn()
        return None

    def lay(self, tile, at, value, owner):
        """Whether the turn goes on."""
        own_lines = self.options.get("lines") == "own"
        if own_lines and at == self.spinner():
            owner = self.turn
        if own_lines and self.spinner() is None and tile[0] == tile[1]:
            for entry in self.table:
                entry["owner"] = self.turn
        self.hands[self.turn].remove(tile)
        self.table.append(
            {"halves": (value, sum(tile) - value), "parent": at if at >= 0 else None, "owner": owner}
        )
        if owner == self.turn:
            self.markers.discard(owner)
            self.own_played = True
        if self.game == "all-fives" and self.count() % 5 == 0:
            self.scored[self.turn] += self.count()
        self.drew, self.laid = None, self.laid + 1
        self.owes = tile[0] == tile[1] and self.options.get("after-double") == "play-again"
        if self.game == "long-beach-bones":
            return bool(self.unfinished())
        return self.owes or (self.first_turn and not self.has_drawn)

    def end_turn(self):
        seat = self.turn
        if self.owes:
            self.markers.add(seat)
        if self.game == "mexican-train" and not self.own_played:
            fits = any(p[2] == seat and p[1] in tile for p in self.places() for tile in self.hands[seat])
            if (not self.laid) if self.options["marker"] == "no-play" else (not fits):
                self.markers.add(seat)
        if self.first_turn:
            self.had_first_turn.add(seat)
        self.turn = (seat + 1) % len(self.hands)
        self.start_turn()

    def hand_counts(self, hand):
        if self.game == "all-fives":
            parts = map(sum, hand) if self.options["rounding"] == "tile" else [sum(map(sum, hand))]
            return sum(5 * round(part / 5) for part in parts)
        if self.options.get("blank-half") == "25":
            return sum(half or 25 for tile in hand for half in tile)
        fifty = self.game == "long-beach-bones" or self.options.get("double-blank") == "50"
        return sum(map(sum, hand)) + 50 * (fifty and (0, 0) in hand)

    def points(self):
        """Once the round is over."""
        counts, seats = list(map(self.hand_counts, self.hands)), range(len(self.hands))
        if self.game not in ("block", "draw", "all-fives"):
            return counts
        partners = self.options["partners"] == "yes"
        sides = [(0, 2), (1, 3)] if partners else [(seat,) for seat in seats]

        def claim(side):
            pips = [sum(tile) for seat in side for tile in self.hands[seat]]
            if not all(self.hands[seat] for seat in side):
                return -1, 0
            return sum(pips), 0 if partners else min(pips)

        points = [0] * len(seats)
        for side in sides:
            won = 0
            if all(claim(side) < claim(other) for other in sides if other != side):
                won = sum(counts[seat] for seat in seats if seat not in side)
                if not partners and self.game != "all-fives":
                    won = max(0, won - counts[side[0]])
            for seat in side:
                points[seat] = won + sum(self.scored[each] for each in side)
        return points
