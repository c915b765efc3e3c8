"""The project's own files, as they were when the server started.

Community Cloud copies each push under the running server. A file that was read later would be from another version.
"""

import linecache
from collections.abc import Mapping
from pathlib import Path

_kept: dict[Path, str] = {}


def text_of(path: Path) -> str:
    """Read every file of the project's through this. Where no server has started, it reads the disk."""
    kept = _kept.get(path.resolve())
    return path.read_text("utf-8-sig") if kept is None else kept


def keep(texts: Mapping[Path, str]) -> None:
    _kept.update(texts)
    for path, text in texts.items():
        if path.suffix == ".py":  # `inspect.getsource` looks here, and never refreshes an entry that has no date.
            linecache.cache[str(path)] = (len(text), None, text.splitlines(keepends=True), str(path))
