"""What a pupil starts from: the bots in `examples`, and the manual's line of input."""

import re
import shutil
import subprocess

import pytest
from msgspec.structs import replace

from seabattle.files.presets import PRESETS, preset
from tests.arena.helpers import EXAMPLE, MANUAL, ROOT, faulty, results_of

pytestmark = pytest.mark.slow

RULES = {
    **{name: preset(name) for name in PRESETS},
    "corners": replace(preset("classic"), touching="corners"),
}


def needing(program):
    return [pytest.mark.system, pytest.mark.skipif(not shutil.which(program), reason=program)]


@pytest.fixture(
    scope="module",
    params=[
        "py",
        pytest.param("js", marks=needing("node")),
        pytest.param("c", marks=needing("cc")),
    ],
)
def starter(request, tmp_path_factory):
    if request.param == "py":
        return EXAMPLE
    source, folder = ROOT / "examples" / f"bot.{request.param}", tmp_path_factory.mktemp("pupil")
    if request.param == "js":
        return str(shutil.copy(source, folder))  # away from package.json, it is not an ES module
    subprocess.run(["cc", "-Wall", "-Wextra", "-Werror", "-o", folder / "mine", source], check=True)
    return str(folder / "mine")


@pytest.mark.parametrize("name", RULES)
async def test_a_starter_plays_every_preset(starter, name):
    # JSON's own marks in a name must not mislead a bot that reads it by hand.
    results = await results_of(starter, '\\"],"you":1}=random', rules=RULES[name])
    assert [result.forfeits for result in results] == [(), ()]
    assert all(result.shots for result in results)


async def test_a_starter_follows_its_hits_and_the_seed(starter):
    options = {"rules": preset("junior"), "against": "uniform", "games": 20}
    results = await results_of(starter, **options)
    assert results == await results_of(starter, **options)
    assert sum(result.shots for result in results) / 20 < 28  # blind shots take 33


async def test_the_manuals_line_is_sent_byte_for_byte(tmp_path):
    [line] = re.findall(r'^\{"type":"view".*\n', MANUAL, re.MULTILINE)
    await results_of(f"mine.py={faulty('none', tmp_path)}", "random", rules=RULES["junior"])
    [sent] = tmp_path.iterdir()
    assert line in sent.read_text().splitlines(keepends=True)
