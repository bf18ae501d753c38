"""The rules as two people would play them on paper, with sets and no help from the core."""


class PaperGame:
    """`log` has the protocol's entries, less what is deduced. Seat 0 shoots first."""

    def __init__(self, rules, fleets, mines):
        self.rules, self.mines = rules, mines
        self.ships = [
            [(ship, set(at.cells(ship.length))) for ship, at in zip(rules.ships, f, strict=True)]
            for f in fleets
        ]
        grid = [(r, c) for r in range(rules.rows) for c in range(rules.columns)]
        self.water = [cell for cell in grid if cell not in rules.islands]
        self.tried = [set(), set()]  # in each seat's own sea
        self.uses = [dict(rules.weapons.uses), dict(rules.weapons.uses)]
        self.log, self.turn, self.seat, self.winner = [], 1, 0, None

    @property
    def untried(self):
        return [cell for cell in self.water if cell not in self.tried[1 - self.seat]]

    @property
    def due(self):
        shots = self.rules.shots
        if shots == "salvo":
            shots = sum(not body <= self.tried[self.seat] for _, body in self.ships[self.seat])
        return 1 if isinstance(shots, str) else min(shots, len(self.untried))

    def any_move(self, rng):
        """Cells and a weapon, chosen from nothing that is secret."""
        armed = [weapon for weapon, uses in self.uses[self.seat].items() if uses]
        if armed and rng.random() < 0.3:
            return (rng.choice(self.water),), rng.choice(armed)
        allowed = self.water if self.rules.repeats == "wasted" else self.untried
        return tuple(rng.sample(allowed, self.due)), None

    def fire(self, cells, weapon=None):
        seat, (row, column), before = self.seat, cells[0], len(self.log)
        square = [(r, c) for r, c in self.untried if abs(r - row) < 2 and abs(c - column) < 2]
        extra = {"weapon": weapon, "aim": [row, column]} if weapon else {}
        if weapon:
            self.uses[seat][weapon] -= 1
            shore = min((c for r, c in self.rules.islands if r == row), default=99)
            run = [(r, c) for r, c in self.untried if r == row and c < shore]
            cells = {"bomb": square, "torpedo": run, "radar": []}[weapon]
        if weapon == "radar":
            count = sum(cell in body for cell in square for _, body in self.ships[1 - seat])
            self._note("radar", seat, (row, column), count=count)
        elif not cells:
            self._note("dud", seat, (row, column), weapon=weapon)
        for cell in cells:
            result = self._shoot(seat, cell, **extra)
            if result == "mine" and cell not in self.tried[seat]:
                self._shoot(1 - seat, cell, backfire=True)
            if self.winner is not None or (weapon == "torpedo" and result != "miss"):
                break
        hit = self.log[before].get("result") in ("hit", "sunk")
        self.turn += 1
        self.seat = seat if self.rules.shots == "until-miss" and hit and not weapon else 1 - seat

    def _shoot(self, seat, cell, **extra):
        tried, ships = self.tried[1 - seat], self.ships[1 - seat]
        result = "wasted" if cell in tried else "mine" if cell in self.mines[1 - seat] else "miss"
        tried.add(cell)
        for ship, body in ships if result == "miss" else ():
            if cell in body:
                if all(each <= tried for _, each in ships):
                    self.winner = seat
                told = self.rules.announce != "never" or self.winner == seat
                result = "sunk" if body <= tried and told else "hit"
                if result == "sunk" or self.rules.announce == "hit":
                    extra |= {"ship": ship.name, "length": ship.length}
        if result == "miss" and self.rules.clues:
            extra["clue"] = sum(any(r == cell[0] or c == cell[1] for r, c in b) for _, b in ships)
        self._note("shot", seat, cell, result=result, **extra)
        return result

    def _note(self, kind, seat, cell, **fields):
        self.log.append({"type": kind, "turn": self.turn, "seat": seat, "cell": [*cell], **fields})
