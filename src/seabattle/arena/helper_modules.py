"""Tells the bots among a folder's scripts from the modules that they import, without running any.

In doubt a script is a bot: one that is not forfeits its games, which harms nobody.
"""

import ast
import re
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

from seabattle.core.errors import Refusal
from seabattle.files.text import decode_text, read_bytes

_READS_INPUT = re.compile(r"stdin|input\(|(?:open|readFileSync|readSync)\(0")
_RUNS_IF_MAIN = re.compile(r"__main__|require\.main|import\.meta")
_JS_IMPORT = re.compile(r"""(?:require|import|from)\s*\(?\s*["']\./([^"']+)["']""")
_JS_EXPORT = re.compile(r"^\s*(?:export\b|(?:module\.)?exports\b)", re.MULTILINE)
_DEFINITIONS = (
    *(ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign),
    *(ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef),
)


class _Script:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_python = path.suffix.lower() == ".py"
        try:
            self.text = decode_text(read_bytes(path), path.name)
        except Refusal:
            self.text, self.imported, self.only_defines = "", set[str](), False
        else:
            self.imported, self.only_defines = (_python if self.is_python else _js)(self.text)

    def imports(self, other: "_Script") -> bool:
        if other is self or other.is_python != self.is_python:
            return False
        return bool(self.imported & {other.path.stem, other.path.name})

    @property
    def also_plays(self) -> bool:
        """One pupil's bot may import another's."""
        return bool(_RUNS_IF_MAIN.search(self.text) and _READS_INPUT.search(self.text))


def helpers_among(paths: Sequence[Path]) -> dict[Path, str]:
    """Those of one folder's Python and JavaScript files that are no bots, each with the reason."""
    scripts = list(map(_Script, paths))
    helpers = {}
    for script in scripts:
        importer = next((other.path.name for other in scripts if other.imports(script)), None)
        if importer and script.is_python and _is_standard(module := script.path.stem):
            # Every bot beside it that imports the module would fail, through no fault of its own.
            raise Refusal(
                "bad_player.hides_module", path=script.path, importer=importer, module=module
            )
        if importer and not script.also_plays:
            helpers[script.path] = f"a module that {importer} imports"
        elif script.only_defines:
            helpers[script.path] = "a module, with no code that plays"
    return helpers


def _python(text: str) -> tuple[set[str], bool]:
    """The modules that the text imports, and whether it only defines things."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set(), False  # its forfeits will show Python's own message
    modules = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules.add(node.module)
    code = tree.body if ast.get_docstring(tree) is None else tree.body[1:]
    only_defines = all(isinstance(statement, _DEFINITIONS) for statement in code)
    return {module.partition(".")[0] for module in modules}, only_defines


def _js(text: str) -> tuple[set[str], bool]:
    files = set(_JS_IMPORT.findall(text))
    return files, bool(_JS_EXPORT.search(text) and not files and not _READS_INPUT.search(text))


def _is_standard(module: str) -> bool:
    return module in sys.stdlib_module_names and module not in sys.builtin_module_names
