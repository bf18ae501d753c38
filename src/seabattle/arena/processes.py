"""Ends a process together with all that it started. Each system has its own way."""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import ceil
from pathlib import Path
from typing import Any

import psutil

_PR_SET_CHILD_SUBREAPER = 36
_GENERATIONS = 10

if sys.platform == "win32":
    # A process started with these options does not hear the terminal's Ctrl-C.
    NEW_GROUP: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}

    _PROCESS_SET_QUOTA_AND_TERMINATE = 0x0101
    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = ctypes.c_void_p

    class ProcessTree:
        """A process and its descendants, held in a job object."""

        def __init__(self, pid: int) -> None:
            self._pid = pid
            self._job = ctypes.c_void_p(_kernel.CreateJobObjectW(None, None))
            process = ctypes.c_void_p(_kernel.OpenProcess(_PROCESS_SET_QUOTA_AND_TERMINATE, 0, pid))
            _kernel.AssignProcessToJobObject(self._job, process)
            _kernel.CloseHandle(process)

        def end(self) -> None:
            _kill_descendants(self._pid)  # any that started before the job was there
            _kernel.TerminateJobObject(self._job, 1)
            _kernel.CloseHandle(self._job)

else:
    NEW_GROUP: dict[str, Any] = {"start_new_session": True}

    class ProcessTree:
        """A process that was started `NEW_GROUP`, and its descendants."""

        def __init__(self, pid: int) -> None:
            self._pid = pid

        def end(self) -> None:
            _kill_descendants(self._pid)  # even those that left the process group
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._pid, signal.SIGKILL)  # even those whose parent has died


@contextmanager
def leaving_no_process() -> Iterator[None]:
    """Afterwards, end every descendant that was not there before."""
    if sys.platform == "linux":
        # Become the parent of those that lose theirs, so that none can slip away.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1), 0, 0, 0)
    this = psutil.Process()
    # A shell can hand children down, as with `> >(tee log)`.
    inherited = set(this.children())
    try:
        yield
    finally:
        # Killing a process makes orphans of its children, so look again.
        for _ in range(_GENERATIONS):
            if not (strays := set(this.children()) - inherited):
                break
            for stray in strays:
                _kill_descendants(stray.pid)
                with suppress(psutil.Error):
                    stray.kill()
            psutil.wait_procs(strays, timeout=1)


def usable_cores() -> int:
    """The cores that this process may use, which can be fewer than the machine has."""
    cores = os.cpu_count() or 1
    with suppress(AttributeError):  # macOS has no affinity
        cores = len(psutil.Process().cpu_affinity() or range(cores))
    with suppress(OSError, ValueError):  # a container's quota, if it has one
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_bytes().split())
        cores = min(cores, ceil(quota / period))
    return cores


def _kill_descendants(pid: int) -> None:
    with suppress(psutil.Error):
        for process in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                process.kill()
