"""Measures the review: `time`, or `typical`, which also rewrites review/typical.json."""

import argparse
import json
import sys
import time
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

from seabattle.files.presets import PRESETS, preset  # noqa: E402
from seabattle.review import jobs  # noqa: E402
from seabattle.review.hiding import Hunt, rules_key, typical_of  # noqa: E402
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


def first_line_seconds(record):
    start = time.process_time()
    jobs.carry_on(jobs.begin(record))
    return time.process_time() - start


def measure_time(names, games):
    """`sailor` against `admiral`, so that there are lessons and a margin to work out."""
    print("rules      shots  first line s  grading s  hiding s  longest step s  against playing it")
    players = [at_level("sailor"), at_level("admiral")]
    for name in names:
        rows = []
        for seed in range(games):
            start = time.process_time()
            record = recorded(played(preset(name), seed, players=players))
            playing = time.process_time() - start
            (grading, step), (hiding, hunt) = map(cpu_seconds, (Grading(record), Hunting(record)))
            first, ratio = first_line_seconds(record), (grading + hiding) / playing
            rows.append((len(record.shots), first, grading, hiding, max(step, hunt), ratio))
        line = "{:10} {:5.0f} {:13.2f} {:10.2f} {:9.2f} {:15.3f} {:18.1f}x"
        print(line.format(name, *map(median, zip(*rows, strict=True))), flush=True)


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


MEASURES = {"time": measure_time, "typical": measure_typical}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("presets", nargs="*", default=list(PRESETS))
    parser.add_argument("--games", type=int, default=5)
    options = parser.parse_args()
    MEASURES[options.measure](options.presets, options.games)
