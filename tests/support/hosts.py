"""Two computers on one cable, as network namespaces that reach nothing else."""

import secrets
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

ADDRESSES = ("192.168.77.1", "192.168.77.2")


def ip(*args):
    subprocess.run(["ip", *args], check=True, capture_output=True)


@contextmanager
def two_hosts():
    """Yields the start of a command line for each host."""
    names = [f"seabattle-{secrets.token_hex(4)}" for _ in ADDRESSES]
    with ExitStack() as stack:
        for name in names:
            try:
                ip("netns", "add", name)
            except (OSError, subprocess.CalledProcessError):
                pytest.skip("network namespaces can't be made here: they need root and iproute2")
            stack.callback(ip, "netns", "delete", name)
        ends = [("name", "eth0", "netns", name) for name in names]
        ip("link", "add", *ends[0], "type", "veth", "peer", *ends[1])
        for name, address in zip(names, ADDRESSES, strict=True):
            ip("-n", name, "address", "add", f"{address}/24", "dev", "eth0")
            for device in ("lo", "eth0"):
                ip("-n", name, "link", "set", device, "up")
        yield [[shutil.which("ip"), "netns", "exec", name] for name in names]
