"""Holds the running server to one version of the project, and says which version that is."""

import pkgutil
import tomllib
from datetime import UTC, datetime
from functools import cache
from hashlib import sha256
from importlib import import_module, metadata
from pathlib import Path
from threading import Lock

from cachetools import TTLCache, cached

from pages.kit.words import files

ROOT = Path(__file__).resolve().parents[2]
STARTED = datetime.now(UTC)
PACKAGES = ("core", "pages", "dashboard")
_SUFFIXES = {".py", ".md", ".js", ".css", ".txt", ".json", ".html", ".svg", ".csv"}
_ENTRY_POINTS = ("dashboard.app", "dashboard.cli")


@cache
def read_every_file() -> str:
    """From now on, `files.text_of` gives what was read here. Returns the files' fingerprint."""
    texts = _on_disk()
    files.keep(texts)
    return _fingerprint(texts)


def import_every_module() -> None:
    """Some are imported only where they are used, so that the first chart does not wait for them."""
    for package in PACKAGES:
        for module in pkgutil.walk_packages([str(ROOT / package)], f"{package}."):
            if module.name not in _ENTRY_POINTS:
                import_module(module.name)


def version() -> str:
    project = ROOT / "pyproject.toml"  # An installed package has none.
    if project.exists():
        return str(tomllib.loads(files.text_of(project))["project"]["version"])
    return metadata.version("prml-explorer")


@cached(TTLCache(1, ttl=2), lock=Lock())
def fingerprint_on_disk() -> str:
    return _fingerprint(_on_disk())


def _on_disk() -> dict[Path, str]:
    paths = [path for package in PACKAGES for path in (ROOT / package).rglob("*") if path.suffix in _SUFFIXES]
    paths += [ROOT / name for name in ("pyproject.toml", ".streamlit/config.toml", "dashboard/.streamlit/config.toml")]
    return {path: path.read_text("utf-8-sig", errors="replace") for path in sorted(paths) if path.is_file()}


def _fingerprint(texts: dict[Path, str]) -> str:
    """The same for a checkout and for a package that was built from it."""
    named = [(path.relative_to(ROOT).as_posix(), text) for path, text in texts.items() if path.suffix in _SUFFIXES]
    return sha256(repr(sorted(named)).encode()).hexdigest()[:12]


if __name__ == "__main__":
    print(version(), fingerprint_on_disk())
