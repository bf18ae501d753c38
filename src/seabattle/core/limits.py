"""How large a game may be. Each limit is far above real play."""

MAX_SIDE = 26  # columns are lettered
MAX_SHIPS = MAX_SIDE * MAX_SIDE
MAX_SHAPES = 50  # different ones in a fleet
MAX_LETTERS = 100  # in an alphabet, of which the grid uses the first
MAX_USES = 99  # of each weapon
MAX_NAME = 40
MAX_MESSAGE = 1_000
MAX_ID = 40  # characters in a command's id
# Two sides guessing blindly, repeats and all, clear the largest grid in about 10,000 shots.
MAX_SHOTS = 30_000
# Messages, rematch offers and seat passes: all that is stored but does not move the game on.
MAX_NON_MOVES = 2_000
MIN_CLOCK = 2
MAX_CLOCK = 3_600
# In a game with a clock, unless a turn is longer: the seconds that it waits for a player to arrive,
# and for a fleet once the other is placed.
ARRIVAL_TIME = 600
PLACING_TIME = 60
ARRIVAL_LASTS = 5  # seconds in which the other player must arrive too
PASS_LIFETIME = 600
RETURN_LINK_LIFETIME = 7 * 86_400
MAX_DEVICES = 20
MAX_PROFILE_DEVICES = 100
MAX_PROFILE_GAMES = 5_000  # the oldest make room
MAX_GAMES_OFFERED = 50  # to a profile, in one request
MAX_PLAYERS = 256  # in a tournament
MAX_ROUNDS = 15
MAX_ROUND_MINUTES = 240
# A tournament's events, beyond which players can change nothing. The organiser has as many again.
MAX_CHANGES = 5_000
