"""The computer player's fitted numbers. `bench/fit.py` writes most of them to `weights.json`."""

from importlib.resources import files
from typing import Literal

from msgspec import Struct, json

from seabattle.core.rules import Weapon

# Rule sets that are searched alike: a shot at a time, in salvos, or for ships that may not touch.
Family = Literal["single", "salvo", "apart"]
LossFamily = Literal[Family, "clues", "shapes", "weapons", "large"]


class Search(Struct, frozen=True):
    """The score of a shot while no ship is wounded, roughly in shots saved."""

    finding: float  # each untouched ship's chance to be here, over its best chance anywhere
    sureness: float  # the square of the chance to hit
    urgency: float  # a ship's weight is the time that it takes to find, to this power
    either_way: float  # a hit here would leave open which way the ship lies
    in_cover: float
    in_lattice: float
    sharpness: float  # how much the lattice with the least left to shoot is preferred
    chessboard: float  # on the lattice of a 2-cell ship, which the soft cover already favours
    first_share: float  # of each cell in the soft cover
    threshold: float  # a cell joins it once it alone meets this much; the best cell meets about 1
    softness: float
    step: float
    noise: float  # the scale of what is added to each score, against a good hider
    noise_for_one_cell: float  # once every ship afloat has one cell


class Pursuit(Struct, frozen=True):
    """The score with a ship wounded: the chance to hit it, and what a miss does for the search."""

    wounding: float
    root_wounding: float
    miss_finding: float
    miss_urgent: float
    miss_in_cover: float
    miss_in_lattice: float
    miss_open_side: float
    miss_open_corner: float


class Salvo(Struct, frozen=True):
    wounded_again: float  # what is left of a wounded ship's place, once one shot is aimed at it


class Clues(Struct, frozen=True):
    bits_for_a_hit: float


class Overlap(Struct, frozen=True):
    """The steps of the correction for overlap. A whole step would overshoot."""

    only_step: float  # for a slight correction
    first_step: float
    second_step: float
    last_step: float  # those between lie on a line


class Learning(Struct, frozen=True):
    exception: float  # the weight of a place that goes against a bias: people make exceptions
    doubt_left: float  # of `Habits.doubt`, after each game
    somewhere_new: float  # against 1 for each place of the last fleet
    nearby: float  # what a past ship adds to the cells around it, against 1 for its own
    pseudocount: float  # added to every cell's count, so that one fleet does not say too much
    exponent: float  # a place weighs its cells' mean excess of past ships, to this power
    recency: float  # each older fleet's places count for this share of the next one's
    memory: float  # the same for its habit
    change: float  # the chance that a habit is dropped from one game to the next


class Habits(Struct, frozen=True):
    """How common each is among strangers, out of a hundred."""

    biases: dict[str, float]
    gaps: tuple[float, ...]  # with no water beyond what the rules ask, with one cell, and with two
    doubt: float  # the shortest ship's `exception`, over the share of its places that suit a bias


class LossCurve(Struct, frozen=True):
    """From a shot's shortfalls to the shots that it loses: see `aiming/losses.py`."""

    search: float  # the shots lost for each share of the best score, near the best
    pursuit: float  # the same in following up a hit
    delay: float  # the shots lost by searching, for each wounded ship that waits


class Weights(Struct):
    search: Search
    pursuit: Pursuit
    salvo: Salvo
    clues: Clues
    overlap: Overlap
    learning: Learning
    habits: Habits
    # The logarithm of a place's weight for someone who hides as well as they can. By the ship's
    # rank in length, the shortest first, and then by the `features` in `opponent/hiding.py`.
    hiding: dict[Family, list[list[float]]]
    # A weapon waits until it saves a multiple of what it would in the empty sea. The multiple is
    # the first number, times the share of the search that is left to the power of the second.
    patience: dict[Weapon, tuple[float, float]]
    cadet_focus: float
    losses: dict[LossFamily, LossCurve]


WEIGHTS = json.decode(files(__package__).joinpath("weights.json").read_bytes(), type=Weights)
