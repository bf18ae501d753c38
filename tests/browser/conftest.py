"""A real Chromium. Every page is watched for errors and for requests to other hosts."""

import os
import shlex
import shutil
from functools import partial
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.checks import INSECURE_HOST
from tests.support.server import RunningServer

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
DISABLED_FEATURES = [
    # Each new window would load Chromium's own toolbar pages, for half of a short test's CPU.
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
    # This list replaces Playwright's, so it repeats those that call home or upset automation.
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "ThirdPartyStoragePartitioning",
]
CHROMIUM_FLAGS = [
    f"--disable-features={','.join(DISABLED_FEATURES)}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
]
# Chromium looks up Google's names whatever its flags say. In a namespace they lead nowhere.
NO_LOOKUPS = (
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND,"
    " EXCLUDE 127.0.0.*, EXCLUDE localhost"
)
# Chromium logs these for every refusal and dropped link, however well the page handles them.
NETWORK_NOISE = ("Failed to load resource", "WebSocket connection to")
PATIENCE_MS = 30_000


def chromium_path():
    found = (shutil.which(name) for name in CHROMIUM_NAMES)
    path = os.environ.get("SEABATTLE_CHROMIUM") or next(filter(None, found), None)
    if path is None:
        pytest.skip("Chromium is not on PATH, and SEABATTLE_CHROMIUM does not name it")
    return path


def page_on(host, browser, launcher, stack, **options):
    """A page in a browser of its own, whose command line starts with `host`."""
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join([*host, chromium_path()])} "$@"\n')
    launcher.chmod(0o700)
    own = browser.browser_type.launch(executable_path=launcher, args=CHROMIUM_FLAGS)
    stack.callback(own.close)
    page = own.new_context(reduced_motion="reduce", **options).new_page()
    page.set_default_timeout(PATIENCE_MS)
    return page


@pytest.fixture(scope="package")
def browser():
    """Package-scoped: Playwright's event loop must end before other folders' async tests run."""
    path = chromium_path()
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=path, args=[*CHROMIUM_FLAGS, NO_LOOKUPS]
        )
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def common_server(tmp_path_factory):
    with RunningServer(tmp_path_factory.mktemp("common") / "games.sqlite") as running:
        yield running


@pytest.fixture
def server(request, tmp_path):
    """Most tests only make games of their own, and so share one server."""
    if request.node.get_closest_marker("own_server"):
        with RunningServer(tmp_path / "games.sqlite") as running:
            yield running
        return
    running = request.getfixturevalue("common_server")
    process, seen = running.process, len(running.output)
    yield running
    assert "Traceback" not in running.output[seen:], running.output[seen:]
    untouched = running.process is process and not running.call("/api/games")["games"]
    assert untouched, "A test that stops the server or lists a game needs the mark own_server."


def _answer_with(answer, route, _request):
    route.fulfill(**answer)


@pytest.fixture
def visit(server, browser):
    """`visit(path, **context_options)` opens a page in a browser profile of its own."""
    contexts, faults = [], []

    def on_console(message):
        if message.type == "error" and not message.text.startswith(NETWORK_NOISE):
            faults.append(message.text)

    def on_response(response):
        if response.status >= 400 and "/static/" in response.url:
            faults.append(f"missing file: {response.url}")

    def open_page(path="/", *, origin=None, init_script=None, files=None, **options):
        origin = origin or server.url

        def on_request(request):
            address = urlsplit(request.url)
            if address.netloc not in ("", urlsplit(origin).netloc):
                faults.append(f"request to another host: {request.url}")

        defaults = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}
        context = browser.new_context(base_url=origin, **defaults | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", on_console)
        context.on("weberror", lambda error: faults.append(error.error.stack or str(error.error)))
        context.on("request", on_request)
        context.on("response", on_response)
        if init_script:
            context.add_init_script(init_script)
        for name, answer in (files or {}).items():  # in place of the page's own
            context.route(f"**/{name}", partial(_answer_with, answer))
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
