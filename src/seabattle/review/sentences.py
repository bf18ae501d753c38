"""The words for each code in a review."""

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
    "repeat": "That cell had been shot already.",
    "would_touch": "No ship could fit there: it would have touched one that was hit.",
    "ruled_out": "The answers so far had ruled that cell out.",
    "no_room": "No ship could fit there.",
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


def reason_in_words(code: str, values: Values) -> str:
    chance = float(values.get("better_chance", 0))
    odds = "was a certain hit" if chance > 1 - 1e-9 else f"offered {percent(chance)}"
    return REASONS[code].format(hit=values.get("hit"), offer=f"{values.get('better')} {odds}")
