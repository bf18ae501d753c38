"""The page's files, read once, so that an upgrade on disk never shows through a running server."""

import gzip
import hashlib
import posixpath
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

_FOLDER = Path(__file__).parents[2] / "web"

# Named here because Windows' registry often calls .js text, and browsers then refuse to run it.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".webmanifest": "application/manifest+json",
}
_MODULE_IMPORT = re.compile(rb'^import\s[^"]*"([^"]+)";', re.M)
_SHEET = "css/page.css"
_SHEET_IMPORT = re.compile(rb'^@import "([\w-]+\.css)";', re.M)  # from the same folder


@dataclass(frozen=True)
class File:
    name: str
    body: bytes

    @property
    def type(self) -> str:
        return _TYPES[posixpath.splitext(self.name)[1]]

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.body, mtime=0)


class PageFiles:
    def __init__(self) -> None:
        paths = sorted(path for path in _FOLDER.rglob("*") if path.suffix in _TYPES)
        bodies = {path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in paths}
        # By content, since installers give every version's files the same dates.
        digest = hashlib.sha256()
        for name, body in bodies.items():
            digest.update(f"{name} {len(body)} ".encode() + body)
        self.version = digest.hexdigest()[:12]
        self.files = {name: File(name, body) for name, body in bodies.items()}
        # One style sheet imports the others. Written into it, they cost no requests.
        joined = _SHEET_IMPORT.sub(lambda found: bodies[_beside(_SHEET, found[1])], bodies[_SHEET])
        self.versioned = self.files | {_SHEET: File(_SHEET, joined)}
        self.languages = [
            Path(name).stem for name in bodies if posixpath.dirname(name) == "languages"
        ]
        self._imports = {
            name: [_beside(name, found) for found in _MODULE_IMPORT.findall(body)]
            for name, body in bodies.items()
            if name.endswith(".js")
        }

    def modules_for(self, *entries: str) -> list[str]:
        """`entries`, and every module that must load before they can run."""
        modules = list(entries)
        for module in modules:
            modules += [name for name in self._imports[module] if name not in modules]
        return modules


def _beside(name: str, relative: bytes) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative.decode()))
