"""A real server process for tests."""

import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

SEABATTLE = [sys.executable, "-m", "seabattle"]


class Detached(subprocess.Popen):
    """A process in a session of its own, which is killed with its group if the tests die first."""

    def __init__(self, command, **options):
        super().__init__(command, start_new_session=True, **options)
        self._guard = os.name == "posix" and subprocess.Popen(
            ["/bin/sh", "-c", f"read -r _ || kill -s KILL -- -{self.pid}"],
            stdin=subprocess.PIPE,
            start_new_session=True,
        )

    def wait(self, timeout=None):
        status = super().wait(timeout)
        if self._guard and self._guard.returncode is None:
            self._guard.communicate(b"\n")
        return status


class RunningServer:
    """Started by `with`. After `kill` or `stop`, `start` brings it back on the same port."""

    def __init__(self, db, *options, command=SEABATTLE, host="127.0.0.1", env=None):
        self.db = db
        self.port = 0
        self._seen = 0
        self._env = env
        self._command = [*command, "serve", "--db", str(db), *options]
        self._command += ["--host", host] if host else []
        self._folder = tempfile.TemporaryDirectory()
        self._output = Path(self._folder.name) / "output"
        self._output.touch()

    def __enter__(self):
        return self.start()

    def __exit__(self, error, *_):
        self.stop()
        output = self.output
        self._folder.cleanup()
        assert error or "Traceback" not in output, output

    @property
    def output(self):
        return self._output.read_text(encoding="utf-8")

    def start(self):
        seen = len(self.output)
        with self._output.open("ab") as output:
            # Linux shares the CPU out by session. In ours, the server's low-priority workers
            # would starve beside the other tests.
            self.process = Detached(
                [*self._command, "--port", str(self.port)],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                env=self._env,
            )
        deadline = time.monotonic() + 60
        while not (match := re.search(r"(http://\S+:(\d+))/?\s", self.output[seen:])):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"The server did not start:\n{self.output}")
            time.sleep(0.02)
        self.url, self.port = match[1], int(match[2])
        return self

    def expect(self, pattern):
        """Wait for `pattern`, in the output after the last one that was found."""
        deadline = time.monotonic() + 90
        while not (found := re.compile(pattern).search(self.output, self._seen)):
            assert time.monotonic() < deadline, f"No {pattern!r} in:\n{self.output}"
            time.sleep(0.05)
        self._seen = found.end()
        return found

    def shared_at(self):
        return self.expect(r"Friends anywhere can open (\S+) ")[1]

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self, patience=30):
        self.process.terminate()
        try:
            return self.process.wait(patience)
        finally:
            self.kill()

    def call(self, path, body=None, token=None):
        """GET `path`, or POST `body` to it, and return the JSON of a successful answer."""
        return json.loads(self.text(path, body, token))

    def metric(self, name):
        return float(
            re.search(rf"^seabattle_{name}(?:_total)? (\S+)", self.text("/metrics"), re.M)[1]
        )

    def text(self, path, body=None, token=None):
        return self.fetch(path, body, token).decode()

    def fetch(self, path, body=None, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, headers)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
            return answer.read()


async def eventually(condition, pause=0.05):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(pause)
