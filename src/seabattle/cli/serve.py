"""`seabattle serve`."""

import os
import sys
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from seabattle.cli.server_options import server_options, settings_from

if TYPE_CHECKING:
    from seabattle.server.network.addresses import Address
    from seabattle.server.settings import Settings
    from seabattle.sharing.sharer import Sharer
    from seabattle.sharing.status import Status


@click.command()
@server_options
@click.option("--open", "open_browser", is_flag=True, help="Open the game in your browser.")
def command(open_browser: bool, **options: Any) -> None:
    """Run the game server and its web page."""
    import asyncio
    import logging

    from seabattle.server.process.event_loop import new_event_loop

    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("seabattle").setLevel(logging.INFO)
    try:
        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(_serve(settings_from(options), open_browser))
    except KeyboardInterrupt:
        click.echo("Stopped. Every game is saved.")
        sys.exit(130)


async def _serve(settings: "Settings", open_browser: bool) -> None:
    import asyncio
    import signal

    from seabattle.server.running import serving

    stop = asyncio.Event()
    if sys.platform != "win32":
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with serving(settings, alone=True) as running:
        _announce(running.address, settings)
        running.sharer.watchers.append(partial(_tell_of_sharing, running.sharer))
        if settings.share:
            await running.sharer.start()
        if open_browser:
            _open_browser(running.url)
        await stop.wait()
    click.echo("Stopped. Every game is saved.")


def _announce(address: "Address", settings: "Settings") -> None:
    invite = address.invite()
    lines = [f"Seabattle is running at {address.url}"]
    if address.everywhere:
        lines.append("It listens on all interfaces. To keep it private, use --host 127.0.0.1.")
    if invite.reach != "computer":
        who = "Friends on the same network" if invite.reach == "network" else "Friends"
        lines.append(f"{who} can open {invite.base}")
        tailscale = address.tailscale()
        for other in invite.others:
            lines.append(f"  or{', on your Tailscale network,' * (other == tailscale)} {other}")
        if not settings.share:
            lines += _qr_code(invite.base)
    elif not settings.share:
        why = "It found no network, so only" if address.everywhere else "Only"
        lines.append(f"{why} this computer can reach it.")
    if invite.reach != "internet" and not (settings.share or settings.public_url):
        lines.append("For a friend somewhere else, use the button in the invitation, or --share.")
    if "://" not in settings.db:
        lines.append(f"Games are kept in {settings.db}")
    lines.append("Press Ctrl-C to stop.")
    _print(lines)


def _tell_of_sharing(sharer: "Sharer", before: "Status", now: "Status") -> None:
    from seabattle.sharing.status import changes

    lines = list(changes(before, now, sharer.names))
    if now.address and (now.moved or not before.dropped):
        lines += _qr_code(now.address)
    if lines:
        with suppress(OSError):  # a closed terminal must not end the sharing
            _print(lines)


def _print(lines: list[str]) -> None:
    encoding = sys.stdout.encoding or "ascii"
    click.echo("\n".join(lines).encode(encoding, "replace").decode(encoding))


def _qr_code(text: str) -> list[str]:
    import io

    import segno

    drawing = io.StringIO()
    segno.make_qr(text).terminal(drawing, border=2, compact=True)
    try:
        drawing.getvalue().encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return []
    # The blocks are the light modules, so the colours must not be left to the terminal's theme.
    return [click.style(line, "bright_white", "black") for line in drawing.getvalue().splitlines()]


def _open_browser(url: str) -> None:
    import threading
    import webbrowser

    # With no desktop, Python would start a text browser over the server's own output.
    desktop = sys.platform in ("win32", "darwin") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    )
    if desktop:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
