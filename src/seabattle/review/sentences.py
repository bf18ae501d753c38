"""The words for each code in a review."""

from collections.abc import Mapping

from seabattle.core.rules import Weapon
from seabattle.core.text import counted
from seabattle.review.report import Side, Values, percent

REASONS = {
    "certain": "A certain hit.",
    "only_cell": "No other cell could hold a ship.",
    "best_left": "As good as any cell that the salvo left out.",
    "as_good": "As good as the likeliest cell.",
    "likeliest": "No cell was likelier.",
    "follow_up": "A sound follow-up.",
    "search": "A sound searching shot.",
    "best_search": "Not the likeliest cell, but as good for the search as a whole.",
    "thin_good_clue": "A thin chance, but its clue was worth the shot.",
    "empty_good_clue": "It could not hit, but its clue was worth the shot.",
    "thin_poor_clue": "A thin chance, and its clue promised little. {offer}.",
    "empty_poor_clue": "It could not hit, and its clue promised little. {offer}.",
    "thin": "A thin chance. {offer}.",
    "poor_clue": "Its clue promised little. {offer}.",
    "beside_miss": "It was next to the miss at {miss}. Every ship left had {length} cells or more, "
    "so there was room to skip. {offer}.",
    "inland": "A shot at the edge would have done more for the search. {offer}.",
    "poor_follow_up": "Another cell would have done more to finish what had been hit. {offer}.",
    "leaves_gaps": "It left gaps that take more shots to search. {offer}.",
    "unlikely": "A ship was unlikely there. {offer}.",
    "wrong_way": "The ship hit at {hit} was less likely to lie that way. {offer}.",
    "left_wounded": "A wounded ship was waiting at {hit}. {offer}.",
    "left_hit": "The ship hit at {hit} may still have been afloat. {offer}.",
    "left_sweep": "The radar had found a ship elsewhere. {offer}.",
    "repeat": "That cell had been shot already.",
    "would_touch": "No ship could fit there: it would have touched one that was hit.",
    "ruled_out": "The answers so far had ruled that cell out.",
    "no_room": "No ship could fit there.",
    "last_ship": "Only the {length}-cell {ship} was left, and it can't fit there.",
    "too_small": "The shortest ship left was the {length}-cell {ship}, and it can't fit there.",
    "all_found": "Every ship left had been hit already, and none could reach that cell.",
    "all_swept": "The radar had shown that all the ships left were elsewhere.",
    "spent_clue": "The clue at {clue} showed that no ship was left in its row or column.",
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
HABITS = {
    "pattern": (
        "Search on a pattern",
        "Pick slanting lines, like one colour of a chessboard: no ship can hide between them. "
        "Shoot on those, first where there is most room. Once the shortest ship is sunk, space "
        "the lines wider.",
    ),
    "open_water": (
        "Search where there is most room",
        "Shoot into the biggest stretch of open water, away from your misses. The more ways a "
        "ship can lie across a cell, the better the shot.",
    ),
    "edges": (
        "Search the edges too",
        "Ships can lie along the edge, and small ones fit into any gap. Don't leave those cells "
        "for last.",
    ),
    "radar": (
        "Follow your radar",
        "When the radar counts ships, shoot inside its square until you have found them. When it "
        "counts none, skip that square.",
    ),
    "clues": (
        "Make every clue count",
        "Shoot where the rows and columns with high numbers cross. While the numbers say little, "
        "pick a row and a column that you have not tried.",
    ),
    "weapons": (
        "Get more from your weapons",
        "Aim them at wide water that you have not tried, where ships have room. Use plain shots "
        "to finish a ship that you have hit.",
    ),
    "finish": (
        "Finish a ship that you have hit",
        "After a hit, shoot next to it until the ship sinks. Only then go back to searching.",
    ),
    "direction": (
        "Follow the ship the likeliest way",
        "After one hit, try the side with the most room. After two, picture how the ship must "
        "lie, and carry on that way.",
    ),
    "room": (
        "Check that a ship can fit",
        "Before you shoot, look at which ships are left. If none of them fits through a cell, "
        "skip it.",
    ),
    "apart": (
        "Skip the water round a ship",
        "In these rules ships keep apart. So the cells that touch a ship are empty.",
    ),
    "answers": (
        "Use what you have been told",
        "Earlier answers show that some cells are empty. Work out which, and skip them.",
    ),
    "repeat": (
        "Shoot each cell only once",
        "A second shot at a cell tells you nothing new. Look at your marks before you fire.",
    ),
}
CAUSES = {
    "skill": "Skill decided it.",
    "luck": "Luck decided it.",
    "both": "Skill and luck both played a part.",
}
NO_LESSONS = "You made no real error. Well played!"
HIDING_TIPS = {
    "touching": "Your {ship} touched your {other}, so a shot meant for one found the other. "
    "Leave water between your ships.",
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
    if "better_chance" not in values:
        odds = "was better"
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


def verdict_in_words(side: Side, opponent_lost: float) -> str:
    own, theirs = counted(round(side.lost), "shot"), round(opponent_lost)
    skill = f"Your choices cost you {own}, and your opponent's cost them {theirs}."
    if (verdict := side.verdict) is None:
        return skill
    outcome = "won" if verdict.margin > 0 else "lost"
    result = f"You {outcome} by about {counted(abs(verdict.margin), 'shot')}."
    luck = (
        f"Luck {'gave' if verdict.luck > 0 else 'cost'} you {counted(abs(verdict.luck), 'shot')}."
    )
    return f"{result} {CAUSES[verdict.cause]}\n{skill} {luck if verdict.luck else 'Luck was even.'}"


def cost_in_words(lost: float) -> str:
    shots = f"about {counted(round(lost), 'shot')}" if lost >= 1 else "less than a shot"
    return f"This cost you {shots}."


def unused_in_words(unused: Mapping[Weapon, int]) -> str:
    *others, last = (f"{n} {_USES[weapon][n > 1]}" for weapon, n in unused.items())
    listed = f"{', '.join(others)} and {last}" if others else last
    return f"Lost with {listed} unused. A weapon kept to the end is worth nothing."
