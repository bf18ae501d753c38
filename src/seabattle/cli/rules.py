"""`seabattle rules`: list the presets, or check one rule set and print it."""

import click

from seabattle.core.rules import for_the_wire
from seabattle.core.wire import encode
from seabattle.files.loading import load_rules
from seabattle.files.presets import PRESETS, listed_presets, preset_summary
from seabattle.files.rule_file import format_rules


@click.command("rules")
@click.argument("source", metavar="[RULES]", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, as the protocol has it.")
def command(source: str | None, as_json: bool) -> None:
    """List the presets, or check one rule set and print it.

    RULES is a preset's name or a rule file's path. To start a rule file of your own:

        seabattle rules classic > house.toml
    """
    # Bytes, because TOML and JSON are UTF-8 whatever the console's own encoding is.
    if source is not None:
        rules = load_rules(source)
        if as_json:
            click.echo(encode(for_the_wire(rules)))
        else:
            click.echo(format_rules(rules).rstrip("\n").encode())
    elif as_json:
        click.echo(encode(listed_presets()))
    else:
        for name in PRESETS:
            click.echo(f"{name:9}{preset_summary(name)}")
