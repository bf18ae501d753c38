"""Ends a process together with all that it started. Each system has its own way."""

import ctypes
import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Any

import psutil

_PR_SET_CHILD_SUBREAPER = 36

if sys.platform == "win32":
    # A process started with these options does not hear the terminal's Ctrl-C.
    APART: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}

    _PROCESS_SET_QUOTA_AND_TERMINATE = 0x0101
    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = ctypes.c_void_p

    class Family:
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
    APART: dict[str, Any] = {"start_new_session": True}

    class Family:
        """A process that was started `APART`, and its descendants."""

        def __init__(self, pid: int) -> None:
            self._pid = pid

        def end(self) -> None:
            _kill_descendants(self._pid)  # even those that left the process group
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._pid, signal.SIGKILL)  # even those whose parent has died


def adopt_orphans() -> None:
    """On Linux, become the parent of descendants that lose theirs, so that none can slip away."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1), 0, 0, 0)


def end_own_descendants() -> None:
    # A process may start another just before it is killed, so look again.
    for _ in range(10):
        if not (killed := _kill_descendants(os.getpid())):
            return
        psutil.wait_procs(killed, timeout=1)


def usable_cores() -> int:
    """The cores that this process may run on, which can be fewer than the machine has."""
    try:
        return len(psutil.Process().cpu_affinity() or [0])
    except AttributeError:  # macOS
        return os.cpu_count() or 1


def _kill_descendants(pid: int) -> list[psutil.Process]:
    try:
        descendants = psutil.Process(pid).children(recursive=True)
    except psutil.Error:
        return []
    for process in descendants:
        with suppress(psutil.Error):
            process.kill()
    return descendants
