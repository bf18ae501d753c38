"""Random fleets: every legal fleet equally likely, unless the grid is too crowded for that."""

from random import Random

from seabattle.core.commands import Place
from seabattle.core.fleet import Fleet, Mines, claimed, fleet_of, masks_of
from seabattle.core.grid import bit, cells_in, water
from seabattle.core.packing import known_fleet, search_fleet
from seabattle.core.places import places_for
from seabattle.core.rules import Rules

# A `russian` fleet, the tightest preset's, takes about 20,000 draws.
_DRAWS = 400_000
_TRIAL_DRAWS = 20_000
_QUICK_DRAWS = 500
_QUICK_SHAPES = 1_000  # cells of the grid, times different ships: more places are slow to list
_SEARCH_EFFORT = 30_000
_MOVES = 10_000


def random_fleet(rules: Rules, rng: Random) -> Fleet:
    """A legal fleet, or a refusal if the rules allow none."""
    fallback = known_fleet(rules)
    masks = _draw_whole_fleets(rules, rng, _DRAWS)
    if masks is None:
        packed = search_fleet(rules, rng, _SEARCH_EFFORT) or fallback
        masks = _shuffled(rules, _mirrored(rules, masks_of(rules, packed), rng), rng)
    return fleet_of(rules, masks)


def random_mines(rules: Rules, fleet: Fleet, rng: Random) -> Mines:
    """The rules' mines, anywhere that `fleet` leaves free."""
    if not rules.mines:
        return ()
    free = list(cells_in(water(rules) & ~sum(masks_of(rules, fleet))))
    return tuple(sorted(rng.sample(free, rules.mines)))


def with_mines(rules: Rules, fleet: Fleet, rng: Random) -> Place:
    return Place(fleet, random_mines(rules, fleet, rng))


def quick_fleet(rules: Rules, rng: Random) -> Fleet | None:
    """A fleet as unbiased as `random_fleet`'s, if one turns up within a millisecond or so."""
    lengths = [ship.length for ship in rules.ships]
    if len(lengths) > 20 or max(lengths) > min(rules.rows, rules.columns, 6):
        return None
    if sum(lengths) + rules.mines > water(rules).bit_count() // 2:
        return None
    ships = set(rules.ships)
    if rules.format > 1 and len(ships) * rules.rows * rules.columns > _QUICK_SHAPES:
        return None
    if not all(places_for(rules, ship) for ship in ships):
        return None
    masks = _draw_whole_fleets(rules, rng, _QUICK_DRAWS)
    return None if masks is None else fleet_of(rules, masks)


def _draw_whole_fleets(rules: Rules, rng: Random, most_draws: int) -> list[int] | None:
    """Rejection sampling. Redrawing only the ship that clashed would favour some fleets."""
    lengths = [ship.length for ship in rules.ships]
    # Where ships may touch, the others always leave the same number of cells for those of one
    # cell, so these can be drawn from what is left with no bias.
    last = [i for i, length in enumerate(lengths) if length == 1 and rules.touching is True]
    first = sorted(set(range(len(lengths))) - set(last), key=lambda i: -lengths[i])
    choices = [(i, places_for(rules, rules.ships[i])) for i in first]
    masks = [0] * len(lengths)
    draws = furthest = 0
    # With no near miss after a fair trial, the rest of the draws would be wasted.
    while draws < most_draws and (draws < _TRIAL_DRAWS or furthest >= len(choices) - 2):
        denied = 0
        for placed, (i, places) in enumerate(choices):
            draws += 1
            masks[i] = mask = places[int(rng.random() * len(places))]
            if mask & denied:
                furthest = max(furthest, placed)
                break
            denied |= claimed(rules, mask)
        else:
            if last:
                free = [bit(cell) for cell in cells_in(water(rules) & ~denied)]
                for i, mask in zip(last, rng.sample(free, len(last)), strict=True):
                    masks[i] = mask
            return masks
    return None


def _mirrored(rules: Rules, masks: list[int], rng: Random) -> list[int]:
    """The search packs toward the top left; mirrors spread that over all corners."""
    flip_rows, flip_columns, transpose = (rng.random() < 0.5 for _ in range(3))

    def moved(row: int, column: int) -> int:
        row = rules.rows - 1 - row if flip_rows else row
        column = rules.columns - 1 - column if flip_columns else column
        return bit((column, row) if transpose and rules.rows == rules.columns else (row, column))

    mirrored = [sum(moved(*cell) for cell in cells_in(mask)) for mask in masks]
    return masks if sum(mirrored) & ~water(rules) else mirrored


def _shuffled(rules: Rules, masks: list[int], rng: Random) -> list[int]:
    """Move random ships to random free places: a Markov chain whose limit is uniform."""
    occupied, places = sum(masks), [places_for(rules, ship) for ship in rules.ships]
    for _ in range(_MOVES):
        i = rng.randrange(len(masks))
        place = rng.choice(places[i])
        others = occupied ^ masks[i]
        if not claimed(rules, place) & others:
            masks[i] = place
            occupied = others | place
    return masks
