"""The four levels, each in a line. Menus import this, so it stays free of NumPy."""

from seabattle.core.rules import Level

SUMMARIES: dict[Level, str] = {
    "random": "Fires blindly, even after a hit.",
    "sailor": "Searches carelessly, but finishes off a ship that it has hit.",
    "captain": "Searches sensibly, like a practised player.",
    "admiral": "Weighs every place your ships could be, and learns your habits.",
}
