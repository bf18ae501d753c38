"""Rules and answers in words, for every terminal game."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from seabattle.core.grid import Cell, cell_name
from seabattle.core.rules import Kind, Rules, Weapon
from seabattle.core.text import counted
from seabattle.core.view import Entry, Shot
from seabattle.review.report import percent
from seabattle.terminal.arming import as_typed, example_of, weapons_left
from seabattle.terminal.naming import Naming
from seabattle.terminal.picture import Picture, SeaPicture

_SILENCE = "A sinking is answered only with hit, until the last one."
_BACKFIRE = "A shot at a mine backfires on the same cell of the shooter's own sea."
_WEAPON_RULES = {
    "bomb": "A bomb shoots every untried cell of a 3x3 square.",
    "torpedo": "A torpedo shoots along a row from the left, until it strikes something.",
    "radar": "Radar counts the unhit ship cells in a 3x3 square, and shoots nothing.",
}


def a_grid(rules: Rules) -> str:
    article = "an" if rules.rows in (8, 11, 18) else "a"  # by sound, and no grid has 80 rows
    return f"{article} {rules.rows}x{rules.columns} grid"


def fleet_summary(rules: Rules) -> str:
    return kinds_summary(Counter(ship.kind for ship in rules.ships))


def kinds_summary(kinds: Counter[Kind]) -> str:
    """As in "Battleship (4 cells), 2 x Cruiser (3 cells)"."""
    return ", ".join(
        f"{f'{count} x ' if count > 1 else ''}{name} ({counted(length, 'cell')})"
        for (name, length), count in kinds.items()
    )


def hits_so_far(sea: SeaPicture) -> str:
    """What is known of a fleet whose sinkings are not announced."""
    total = sum(ship.length for ship in sea.rules.ships)
    return f"{sea.known.struck.bit_count()} of {counted(total, 'cell')} hit"


def both_sides(
    picture: Picture, owners: Sequence[str], listed: Callable[[Counter[Kind]], str]
) -> Iterator[str]:
    """A line on what each side has left. `owners` are as in "Yours" and "Theirs"."""
    own, enemy = picture.own, picture.enemy
    for whose, sea, target in zip(owners, (own, enemy), (enemy, own), strict=True):
        more = f" Weapons left: {weapons_left(target)}." if sea.rules.weapons.uses else ""
        if sea.rules.mines:
            more = f" Mines left: {sea.rules.mines - sea.known.mines.bit_count()}.{more}"
        if (afloat := sea.afloat) is None:
            yield f"{whose}: {hits_so_far(sea)}. Sinkings are not announced.{more}"
        else:
            yield f"{whose} afloat: {listed(afloat)}.{more}"


def special_rules(rules: Rules) -> list[str]:
    """A sentence for each way in which `rules` differ from the usual game."""
    return _placing_rules(rules) + _shooting_rules(rules)


def opening_rules(rules: Rules) -> list[str]:
    """Those to say before the fleet is placed. Rules of format 1 are few, and all come then."""
    return _placing_rules(rules) if rules.format > 1 else special_rules(rules)


def battle_rules(rules: Rules) -> list[str]:
    """The rest, for when the battle begins, except those that `rules_met` gives."""
    rest = special_rules(rules)[len(opening_rules(rules)) :]
    return [sentence for sentence in rest if sentence not in (_SILENCE, _BACKFIRE)]


def rules_met(rules: Rules, entries: Sequence[Entry]) -> list[str]:
    """Those that would surprise a player in `entries`."""
    results = {entry.result for entry in entries if isinstance(entry, Shot)}
    met = {_SILENCE: rules.announce == "never" and "hit" in results, _BACKFIRE: "mine" in results}
    return [sentence for sentence, holds in met.items() if holds]


def _placing_rules(rules: Rules) -> list[str]:
    bent = not all(ship.straight for ship in rules.ships)
    mines = counted(rules.mines, "mine")
    sentences = {
        "The fleets are placed at random.": rules.placement == "random",
        "Ships may not touch, even at corners.": not rules.touching,
        "Ships may meet at corners, but not along a side.": rules.touching == "corners",
        "A ship that is not straight may be turned and mirrored.": bent,
        "Both seas have the same islands. Nothing can lie on one, or shoot at it.": rules.islands,
        f"Each side hides {mines} in open water. A shot at one backfires.": rules.mines,
    }
    return [sentence for sentence, holds in sentences.items() if holds]


def _shooting_rules(rules: Rules) -> list[str]:
    fixed = isinstance(rules.shots, int) and rules.shots > 1
    sentences = {
        "A hit earns another shot.": rules.shots == "until-miss",
        "You fire one shot a turn for each of your ships afloat.": rules.shots == "salvo",
        f"You fire {rules.shots} shots a turn, and hear the answers after the last.": fixed,
        "A shot at a cell already shot is wasted.": rules.repeats == "wasted",
        "A miss tells how many ships lie in its row or column, sunk ones too.": rules.clues,
        "Every hit names its ship.": rules.announce == "hit",
        _SILENCE: rules.announce == "never",
        _BACKFIRE: rules.mines,
    }
    weapons = [_WEAPON_RULES[weapon] for weapon in rules.weapons.uses]
    return [sentence for sentence, holds in sentences.items() if holds] + weapons


def how_to_arm(naming: Naming) -> list[str]:
    """For the modes that go line by line. There are no lines if the rules have no weapons."""
    if not (calls := [example_of(weapon, naming) for weapon in naming.rules.weapons.uses]):
        return []
    return [
        f"A weapon takes your whole turn. Type, say, {' or '.join(calls)}.",
        f"To see its cells first, type reach {calls[0]}.",
    ]


def example_cell(rules: Rules) -> str:
    return cell_name(rules, (rules.rows // 2, rules.columns // 3)) if rules.format > 1 else "B7"


def mines_laid(mines: Sequence[Cell], naming: Naming) -> str:
    subject = "Your mine was" if len(mines) == 1 else "Your mines were"
    return f"{subject} laid at random, at {naming.cells(mines)}."


def remark(shot: Shot) -> str:
    """What a fleet's owner adds to "hit" or "miss", if anything."""
    if shot.clue is not None:
        verb = "lies" if shot.clue == 1 else "lie"
        return f"{counted(shot.clue, 'ship')} {verb} in that row or column."
    if shot.result == "wasted":
        return "That cell has already been shot."
    if shot.result == "mine" and shot.backfire:
        return "It goes no further."
    if shot.ship is None:
        return ""
    name = "ship" if shot.ship.lower() == "ship" else shot.ship
    who = "Your mine" if shot.backfire else "You"
    return f"{who} {'sunk' if shot.result == 'sunk' else 'hit'} my {name}!"


def advice(cells: Sequence[Cell], chances: Sequence[float], name: Callable[[Cell], str]) -> str:
    """A hint, with each cell as `name` writes it."""
    pairs = zip(cells, chances, strict=False)
    shots = (f"{name(cell)} ({percent(chance)} to hit)" for cell, chance in pairs)
    return f"Hint: try {', '.join(shots)}."


def weapon_advice(weapon: Weapon, aim: Cell, chance: float, naming: Naming) -> str:
    return f"Hint: try {as_typed(weapon, aim, naming)} ({percent(chance)} to find a ship)."
