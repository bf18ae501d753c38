"""A real PostgreSQL from the system's packages, on a free loopback port."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import pytest

from tests.support.tls import certify, daemon, listening


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Postgres:
    def __init__(self):
        found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")]
        if not found[0]:
            pytest.skip("PostgreSQL is not installed")
        self._bin = Path(found[0]).resolve().parent
        self._folder = Path(tempfile.mkdtemp(prefix="seabattle-postgres-"))
        self._user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:  # PostgreSQL will not run as root
            shutil.chown(self._folder, self._user)
        self._numbers = itertools.count()
        self.port = free_port()
        self._run("initdb", "-D", "data", "-U", "sea", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()

    def _run(self, program, *args):
        return subprocess.run(
            [self._bin / program, *args],
            cwd=self._folder,
            user=self._user,
            check=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "LC_ALL": "C"},
        ).stdout

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    @contextmanager
    def frozen(self):
        main = psutil.Process(int((self._folder / "data/postmaster.pid").read_text().split()[0]))
        main.suspend()
        with ExitStack() as thaw:
            thaw.callback(main.resume)
            for backend in main.children():
                backend.suspend()
                thaw.callback(backend.resume)
            yield

    def use_tls(self):
        """Restarts with a self-signed certificate, and returns its file."""
        certificate, key = certify(self._folder)
        if self._user:
            shutil.chown(key, self._user)
        with (self._folder / "data/postgresql.conf").open("a") as settings:
            settings.write(f"ssl = on\nssl_cert_file = '{certificate}'\nssl_key_file = '{key}'\n")
        self.crash()
        self.start()
        return certificate

    @contextmanager
    def pgbouncer(self, url, *settings):
        """A PgBouncer in front of the database at `url`. Gives the URL that leads through it."""
        program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
        if not program:
            pytest.skip("PgBouncer is not installed")
        port = free_port()
        lines = ["[databases]", f"* = host=127.0.0.1 port={self.port} user=sea", "[pgbouncer]"]
        lines += ["listen_addr = 127.0.0.1", f"listen_port = {port}", "unix_socket_dir ="]
        (self._folder / "pgbouncer.ini").write_text(
            "\n".join([*lines, "auth_type = any", *settings])
        )
        command = [program, "--quiet", "pgbouncer.ini"]
        with daemon(command, lambda: listening(port), cwd=self._folder, user=self._user) as process:
            try:
                yield url.replace(f":{self.port}/", f":{port}/")
            finally:
                process.kill()  # newer versions answer SIGTERM by waiting for their clients

    def remove(self):
        self.crash()
        shutil.rmtree(self._folder)

    def new_database(self, options=""):
        name = f"games{next(self._numbers)}"
        self.sql(self._url("postgres"), f"CREATE DATABASE {name} {options}")
        return self._url(name)

    def sql(self, url, statement):
        return self._run("psql", "-XAtq", "-v", "ON_ERROR_STOP=1", "-c", statement, url).strip()

    def _url(self, name):
        return f"postgresql://sea@127.0.0.1:{self.port}/{name}"
