"""How long `seabattle play` takes to ask its first question, against `python -c pass`.

Both are started in turn, in one run, with their bytecode cached as it is once installed.
The first shot's prompt is timed too, because some imports wait until the opening is answered.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time

import click

TARGET = 10
PLAY = ["-m", "seabattle", "play"]
# A name, Python's arguments, the input, and the output that stops the clock.
BARE = ("python -c pass", ["-c", "pass"], b"", None)
FIRST_PROMPTS = [
    ("retro, first prompt", [*PLAY, "retro"], b"", b"(y/n)"),
    ("fog, first prompt", [*PLAY, "fog"], b"", b"Please enter the row"),
    ("classic, first prompt", PLAY, b"", b"Place your"),
]
FIRST_SHOT = ("retro, first shot's prompt", [*PLAY, "retro"], b"n\n", b"Pick a Position")


def seconds(arguments, typed, awaited, environment):
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
    ) as process:
        os.write(process.stdin.fileno(), typed)
        output = b""
        while not (awaited and awaited in output) and (chunk := process.stdout.read1()):
            output += chunk
        took = time.perf_counter() - began
        process.communicate()
    if awaited and awaited not in output:
        raise click.ClickException(f"{arguments} never printed {awaited!r}.")
    return took


@click.command(help=__doc__)
@click.option("--rounds", default=30, show_default=True)
def main(rounds):
    cases = [BARE, *FIRST_PROMPTS, FIRST_SHOT]
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        runs = [[seconds(*case[1:], environment) for case in cases] for _ in range(rounds + 1)]
    # The first round only fills the cache.
    medians = [statistics.median(times) for times in zip(*runs[1:], strict=True)]
    for (name, *_), median in zip(cases, medians, strict=True):
        click.echo(f"{name:28}{median * 1000:6.0f} ms {median / medians[0]:5.1f}x")
    if max(medians[1:-1]) > TARGET * medians[0]:
        raise click.ClickException(f"A first prompt took over {TARGET} times the bare start-up.")


if __name__ == "__main__":
    main()
