"""Computers and cables, as network namespaces that reach nothing else."""

import ctypes
import secrets
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

ADDRESSES = ("192.168.77.1", "192.168.77.2")


def ip(*args):
    subprocess.run(["ip", *args], check=True, capture_output=True)


class Computer:
    def __init__(self, stack):
        self.name = f"seabattle-{secrets.token_hex(4)}"
        try:
            ip("netns", "add", self.name)
        except (OSError, subprocess.CalledProcessError):
            pytest.skip("network namespaces can't be made here: they need root and iproute2")
        stack.callback(ip, "netns", "delete", self.name)
        ip("-n", self.name, "link", "set", "lo", "up")
        self.run = [shutil.which("ip"), "netns", "exec", self.name]  # the start of a command line

    def connect(self, device, address, other, other_device, other_address):
        ends = [("name", device, "netns", self.name), ("name", other_device, "netns", other.name)]
        ip("link", "add", *ends[0], "type", "veth", "peer", *ends[1])
        # An IPv6 address would come a second late, and make Chromium drop its open requests.
        for computer, end in ((self, device), (other, other_device)):
            ip("-n", computer.name, "link", "set", end, "addrgenmode", "none")
        self.add_address(device, address)
        other.add_address(other_device, other_address)

    def add_address(self, device, address):
        ip("-n", self.name, "address", "add", f"{address}/24", "dev", device)
        ip("-n", self.name, "link", "set", device, "up")

    def replace_file(self, path, replacement):
        """For this computer's commands alone: `ip netns exec` gives each its own mounts."""
        script = 'mount --bind "$0" "$1" && shift && exec "$@"'
        self.run += ["sh", "-c", script, str(replacement), path]

    @contextmanager
    def entered(self):
        """Meanwhile, this thread's new sockets are this computer's."""
        libc = ctypes.CDLL(None)
        with (
            Path("/proc/thread-self/ns/net").open() as home,
            Path("/run/netns", self.name).open() as own,
        ):
            assert libc.setns(own.fileno(), 0) == 0
            try:
                yield
            finally:
                assert libc.setns(home.fileno(), 0) == 0


@contextmanager
def two_hosts():
    """Two computers on one cable. Yields the start of a command line for each."""
    with ExitStack() as stack:
        one, two = Computer(stack), Computer(stack)
        one.connect("eth0", ADDRESSES[0], two, "eth0", ADDRESSES[1])
        yield [one.run, two.run]
