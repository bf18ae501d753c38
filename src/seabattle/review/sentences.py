"""The words for each code in a review."""

from collections.abc import Mapping

from seabattle.core.rules import Weapon
from seabattle.core.text import counted
from seabattle.review.report import Values, percent

REASONS = {
    "certain": "A certain hit.",
    "only_cell": "No other cell could hold a ship.",
    "best_left": "As good as any cell that the salvo left out.",
    "as_good": "As good as the likeliest cell.",
    "likeliest": "No cell was likelier.",
    "follow_up": "A sound follow-up.",
    "search": "A sound searching shot.",
    "pattern": "A thin chance, but it keeps to the search pattern.",
    "thin_good_clue": "A thin chance, but its clue was worth the shot.",
    "empty_good_clue": "It could not hit, but its clue was worth the shot.",
    "thin_poor_clue": "A thin chance, and its clue promised little. {offer}.",
    "empty_poor_clue": "It could not hit, and its clue promised little. {offer}.",
    "thin": "A thin chance. {offer}.",
    "empty": "It could not hit. {offer}.",
    "unlikely": "A ship was unlikely there. {offer}.",
    "wrong_way": "The ship hit at {hit} was less likely to lie that way. {offer}.",
    "left_wounded": "A wounded ship was waiting at {hit}. {offer}.",
    "left_hit": "The ship hit at {hit} may still have been afloat. {offer}.",
    "left_sweep": "The radar had found a ship elsewhere. {offer}.",
    "repeat": "That cell had been shot already.",
    "would_touch": "No ship could fit there: it would have touched one that was hit.",
    "ruled_out": "The answers so far had ruled that cell out.",
    "no_room": "No ship could fit there.",
    "swept": "The radar had shown that no other ship was there.",
    "best_use": "A good time for the {weapon}, and no aim was better.",
    "good_use": "A sound use of the {weapon}.",
    "sure_win": "Every cell that could hold a ship was within its reach.",
    "blocked": "An island left it no room to run. {aim}",
    "all_tried": "Every cell in its reach had been tried already. {aim}",
    "no_ship": "No ship could be within its reach. {aim}",
    "mostly_tried": "{lost} of its {cells} cells had been tried already. {aim}",
    "mostly_empty": "No ship could be on {lost} of its {cells} cells. {aim}",
    "short_reach": "Aimed there, it could reach only {reach}. {aim}",
    "poor_aim": "The chances there were poor. {aim}",
    "follow_up_first": "The hit at {hit} called for a plain shot first. {offer}.",
    "shot_instead": "An ordinary turn was worth more than the {weapon}. {offer}.",
    "too_soon": "The {weapon} was worth more kept for later. {offer}.",
    "same_use": "Part of a weapon's use, which has one grade.",
    "backfire": "Nobody chose this shot: a mine fired it back.",
}
LUCK = {
    "very_unlucky": "very unlucky",
    "unlucky": "unlucky",
    "ordinary": "ordinary luck",
    "lucky": "lucky",
    "very_lucky": "very lucky",
}
VERDICTS = {
    "easy": "easy to find",
    "perhaps_easy": "perhaps easy to find",
    "typical": "about typical",
    "perhaps_hard": "perhaps well hidden",
    "hard": "well hidden",
}
ENDINGS = {
    "sunk": "{winner} won by sinking the whole fleet.",
    "resigned": "{winner} won: {loser} resigned.",
    "time": "{winner} won: {loser} ran out of time.",
    "abandoned": "{winner} won: {loser} left the game.",
    "limit": "The game reached the limit on its length, and nobody won.",
}
CALLED_OFF = "The game was called off, and nobody won."
_USES = {
    "bomb": ("bomb", "bombs"),
    "torpedo": ("torpedo", "torpedoes"),
    "radar": ("radar sweep", "radar sweeps"),
}


def reason_in_words(code: str, values: Values) -> str:
    chance = float(values.get("better_chance", 0))
    odds = "was a certain hit" if chance > 1 - 1e-9 else f"offered {percent(chance)}"
    row = values.get("better_row")
    aim = f"Row {row}" if row else values.get("better_aim")
    return (
        REASONS[code]
        .format(
            **values,
            offer=f"{values.get('better')} {odds}",
            aim=f"{aim} was the best aim." if aim else "",
            reach=counted(int(values.get("cells", 0)), "cell"),
        )
        .rstrip()
    )


def unused_in_words(unused: Mapping[Weapon, int]) -> str:
    *others, last = (f"{n} {_USES[weapon][n > 1]}" for weapon, n in unused.items())
    listed = f"{', '.join(others)} and {last}" if others else last
    return f"Lost with {listed} unused. A weapon kept to the end is worth nothing."
