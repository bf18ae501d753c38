"""Finds the command, runs it, and turns its ending into an exit status."""

import io
import os
import re
import sys
from importlib import import_module

import click

from seabattle import __version__
from seabattle.core.errors import Refusal

# Each is a module of this package with a `command`, imported only when it is asked for.
COMMANDS = ("serve", "play", "host", "join", "review", "rules", "bot", "arena", "copy")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"seabattle.cli.{cmd_name}").command
        return command


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="seabattle", message="%(prog)s %(version)s")
@click.pass_context
def seabattle(ctx: click.Context) -> None:
    """Battleships, with a friend or against the computer.

    With no command, this starts the server and opens the game in your browser.
    """
    if ctx.invoked_subcommand is None:
        from seabattle.cli.serve import command

        with command.make_context("serve", ["--open"], parent=ctx) as serving:
            command.invoke(serving)


def main() -> None:
    """Exit with a `Refusal`'s own status, 1 for a `ClickException`, and 130 for Ctrl-C."""
    if sys.platform == "win32":
        import colorama

        # Unless told otherwise, the classic console prints the codes of colours as text.
        colorama.just_fix_windows_console()
    try:
        status = seabattle.main(prog_name="seabattle", standalone_mode=False)
        sys.stdout.flush()
    except Refusal as refusal:
        click.echo(_without_passwords(f"Error: {refusal}"), err=True)
        status = refusal.exit_status
    except click.ClickException as error:
        error.show(shown := io.StringIO())
        click.echo(_without_passwords(shown.getvalue()), err=True, nl=False)
        status = error.exit_code
    except (click.Abort, KeyboardInterrupt):
        status = 130
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain of the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status)


def _without_passwords(message: str) -> str:
    """A message may repeat a misplaced argument, and that may be a database's URL."""
    for argument in sys.argv[1:]:
        if re.search(r"(?is):.*:.*@|password\s*=", argument):
            secret = re.sub(r"^--[\w-]+=", "", argument)
            for form in (secret, repr(secret), os.path.normpath(secret)):
                message = message.replace(form, "...")
    return message
