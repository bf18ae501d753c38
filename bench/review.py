"""Measures the review: `time`, `grades`, or `typical`, which also rewrites review/typical.json."""

import argparse
import json
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

from seabattle.core.levels import LEVELS  # noqa: E402
from seabattle.files.presets import PRESETS, preset  # noqa: E402
from seabattle.review.hiding import Hunt, rules_key, typical_of  # noqa: E402
from seabattle.review.report import GRADES  # noqa: E402
from seabattle.review.work import Grading, Hunting  # noqa: E402
from tests.support.records import at_level, played, recorded  # noqa: E402


def cpu_seconds(work):
    """The time for all of `work`, and for its longest step."""
    steps = [0.0]
    while not work.finished:
        start = time.process_time()
        work.step()
        steps.append(time.process_time() - start)
    return sum(steps), max(steps)


def measure_time(names, games):
    print("rules      shots  grading s  hiding s  longest step s  against playing it")
    for name in names:
        rows = []
        for seed in range(games):
            start = time.process_time()
            record = recorded(played(preset(name), seed, players=[at_level("admiral")] * 2))
            playing = time.process_time() - start
            (grading, step), (hiding, hunt) = map(cpu_seconds, (Grading(record), Hunting(record)))
            rows.append(
                (len(record.shots), grading, hiding, max(step, hunt), (grading + hiding) / playing)
            )
        line = "{:10} {:5.0f} {:10.2f} {:9.2f} {:15.3f} {:18.1f}x"
        print(line.format(name, *map(median, zip(*rows, strict=True))), flush=True)


def measure_grades(names, games):
    print(f"{'rules':10} {'level':8} {'shots':>6}", *(f"{grade:>10}" for grade in GRADES))
    for name in names:
        for level in LEVELS:
            counts = Counter()
            for seed in range(games):
                work = Grading(recorded(played(preset(name), seed, players=[at_level(level)] * 2)))
                cpu_seconds(work)
                counts.update(shot.grade for shot in work.review().shots if shot.grade)
            shares = (f"{counts[grade] / counts.total():10.1%}" for grade in GRADES)
            print(f"{name:10} {level:8} {counts.total():6}", *shares, flush=True)


def measure_typical(names, games):
    path = ROOT / "src" / "seabattle" / "review" / "typical.json"
    table = json.loads(path.read_bytes())
    for waters, rules in {rules_key(preset(name)): preset(name) for name in names}.items():
        trials = []
        for seed in range(games):
            hunt = Hunt(rules, None, seed)
            while not hunt.solo.over:
                hunt.step()
            trials.append(hunt.solo.shots)
        table[waters] = {key: round(n, 1) for key, n in typical_of(trials)._asdict().items()}
        print(waters, table[waters], flush=True)
    path.write_text(json.dumps(table, indent=2, sort_keys=True) + "\n", encoding="utf-8")


MEASURES = {"time": measure_time, "grades": measure_grades, "typical": measure_typical}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("presets", nargs="*", default=list(PRESETS))
    parser.add_argument("--games", type=int, default=5)
    options = parser.parse_args()
    MEASURES[options.measure](options.presets, options.games)
