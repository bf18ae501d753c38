"""The options of the commands that start a server. Each has a SEABATTLE_* variable too."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from seabattle.core.errors import Refusal

if TYPE_CHECKING:
    from seabattle.server.settings import Limits, Settings

F = TypeVar("F", bound=Callable[..., Any])


class _Option(click.Option):
    def resolve_envvar_value(self, ctx: click.Context) -> str | None:
        value = super().resolve_envvar_value(ctx)
        # Kubernetes sets SEABATTLE_PORT=tcp://... of itself, for a service named seabattle.
        return None if value and value.startswith("tcp://") else value


def _option(name: str, **details: Any) -> Callable[[F], F]:
    variable = "SEABATTLE_" + name.upper().replace("-", "_")
    return click.option(f"--{name}", cls=_Option, envvar=variable, show_envvar=True, **details)


def server_options(function: F) -> F:
    options: list[Callable[[F], F]] = [
        _option("host", metavar="H", help="The address to listen on. Default: all interfaces."),
        _option(
            "port",
            metavar="P",
            type=click.IntRange(0, 65_535),
            help="0 takes any free port. Default: 8517, or the next free one.",
        ),
        _option(
            "db",
            metavar="PATH-OR-URL",
            help="An SQLite file or a postgresql:// URL. Default: a file in your data folder.",
        ),
        _option("share", is_flag=True, help="Get an internet address, for friends anywhere."),
        _option(
            "share-via",
            metavar="ssh://[USER@]HOST[:PORT]",
            help="Share through this SSH server, and not through a public provider.",
        ),
        _option(
            "share-port",
            metavar="P",
            type=click.IntRange(0, 65_535),
            help="The port that the --share-via server is to forward. Default: any free one.",
        ),
        _option("public-url", metavar="URL", help="The address to put in invite links."),
        _option(
            "trust-proxy",
            metavar="NETWORK",
            multiple=True,
            help="Believe X-Forwarded-For and X-Forwarded-Proto from this address or network.",
        ),
        _option(
            "delete-after",
            metavar="DAYS",
            type=click.FloatRange(0, min_open=True),
            help="Delete games and profiles that have been idle this long. Default: keep them.",
        ),
        _option("metrics", is_flag=True, help="Serve /metrics for Prometheus."),
        _option("limit", metavar="NAME=N", multiple=True, help="Change one of the limits."),
    ]
    for option in reversed(options):
        function = option(function)
    return function


def settings_from(options: dict[str, Any]) -> "Settings":
    from ipaddress import ip_network

    from seabattle.files.data_folder import data_folder
    from seabattle.server.settings import Settings
    from seabattle.sharing.providers import own_server

    try:
        proxies = tuple(ip_network(text.strip(), strict=False) for text in options["trust_proxy"])
    except ValueError as error:
        raise Refusal("bad_option.trust_proxy", detail=error) from None
    via, forward = options["share_via"], options["share_port"]
    if forward is not None and not via:
        raise Refusal("bad_option.share_port")
    return Settings(
        db=options["db"] or str(data_folder() / "games.sqlite"),
        host=(options["host"] or "").strip(" []") or None,
        port=options["port"],
        public_url=_public_url(options["public_url"]) if options["public_url"] else None,
        trusted_proxies=proxies,
        delete_after_days=options["delete_after"],
        metrics=options["metrics"],
        share=options["share"] or bool(via),
        share_via=own_server(via, forward or 0) if via else None,
        limits=_limits(options["limit"]),
    )


def _public_url(text: str) -> str:
    import re

    match = re.fullmatch(r"(https?://[^/\s?#@]+)/?", text.strip().lower())
    if match is None:
        raise Refusal("bad_option.public_url", typed=text)
    return match[1]


def _limits(settings: tuple[str, ...]) -> "Limits":
    from dataclasses import fields

    from seabattle.server.settings import Limits

    names = [field.name.replace("_", "-") for field in fields(Limits)]
    chosen = {}
    for setting in settings:
        name, _, value = (part.strip() for part in setting.lower().replace("_", "-").partition("="))
        if name not in names:
            raise Refusal("bad_option.unknown_limit", typed=name, names=", ".join(names))
        if not (value.isdecimal() and len(value) < 10 and int(value)):
            raise Refusal("bad_option.limit_value", name=name)
        chosen[name.replace("-", "_")] = int(value)
    return Limits(**chosen)
