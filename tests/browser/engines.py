"""The system's own Firefox and WebKit, by Selenium: Playwright needs its own builds of them.

Selenium is given a running driver's address, so it never starts Selenium Manager, which downloads
drivers and sends statistics.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.support.postgres import free_port
from tests.support.server import Detached
from tests.support.tls import daemon, listening

PATIENCE = 60
FIREFOX_PREFERENCES = {
    # These add to geckodriver's, which turn off updates, telemetry and safe browsing.
    "app.normandy.enabled": False,
    "dom.push.connection.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    # Whatever a later version adds can look up no name, and meets a proxy that refuses it.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
}


def wait_for(condition, describe):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, describe()
        time.sleep(0.05)


def installed(name):
    """Looks on PATH, and then where `scripts/test` puts geckodriver."""
    path = os.pathsep.join([os.environ["PATH"], str(Path(sys.prefix, "geckodriver", "bin"))])
    return shutil.which(name, path=path) or pytest.skip(f"{name} is not installed")


def _drive(home, stack, command, options, **environment):
    """A browser that lives as long as `stack`, with `home` in place of the user's folder."""
    environment |= {"HOME": str(home), "TMPDIR": str(home), "PATH": os.environ["PATH"]}
    environment |= {"LANG": "C.UTF-8", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    port = free_port()
    command = [*command, "--host=127.0.0.1", f"--port={port}"]
    stack.callback(_kill_group, Detached(command, env=environment))
    wait_for(lambda: listening(port), lambda: f"{command[0]} did not start")
    direct = webdriver.Proxy({"proxyType": "DIRECT"})
    config = ClientConfig(f"http://127.0.0.1:{port}", proxy=direct, timeout=2 * PATIENCE)
    driver = webdriver.Remote(RemoteConnection(client_config=config), options=options)
    stack.callback(driver.quit)
    return driver


def firefox(home, stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr")
    options.add_argument("--headless")
    proxy = stack.enter_context(socket.socket())
    proxy.bind(("127.0.0.1", 0))  # and never listens
    ports = {f"network.proxy.{kind}_port": proxy.getsockname()[1] for kind in ("http", "ssl")}
    options.preferences.update(FIREFOX_PREFERENCES | ports)
    command = [installed("geckodriver"), "--websocket-port=0"]
    # Without this variable, a release build ignores `services.settings.server`.
    return _drive(home, stack, command, options, MOZ_REMOTE_SETTINGS_DEVTOOLS="1")


def webkit(home, stack):
    command = [installed("WebKitWebDriver")]
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    options.add_argument("--geometry=1280x900")
    settings = home / ".config" / "gtk-3.0" / "settings.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text("[Settings]\ngtk-enable-animations=0\n")  # the page sees reduced motion
    screen = {"DISPLAY": _virtual_screen(stack), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    return _drive(home, stack, command, options, **screen)


def _virtual_screen(stack):
    """WebKitGTK has no headless mode. Starts Xvfb on a free display, and returns its name."""
    command = [installed("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    xvfb = stack.enter_context(daemon(command, lambda: True, stdout=subprocess.PIPE))
    return f":{int(xvfb.stdout.readline())}"


def _kill_group(driver):
    """A browser that hangs, or never finished starting, would outlive its driver."""
    with suppress(ProcessLookupError):
        os.killpg(driver.pid, signal.SIGKILL)
    driver.wait()
