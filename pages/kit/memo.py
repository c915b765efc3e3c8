"""Remembering the slow parts of a scene from one frame to the next, without sharing anyone's data."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from threading import Lock
from typing import Any, ParamSpec, TypeVar

from cachetools import LRUCache

P = ParamSpec("P")
R = TypeVar("R")


class Store:
    """The most recently used results."""

    def __init__(self, size: int = 48) -> None:
        self._results: LRUCache[Hashable, Any] = LRUCache(size)
        self._lock = Lock()

    def __len__(self) -> int:
        return len(self._results)

    def clear(self) -> None:
        with self._lock:
            self._results.clear()

    def get(self, key: Hashable, compute: Callable[[], R]) -> R:
        with self._lock:
            if key in self._results:
                known: R = self._results[key]
                return known
        result = compute()
        with self._lock:
            self._results[key] = result
        return result


SHARED = Store(400)
"""For results that depend on built-in data alone. Nothing goes here unless it is sent here."""
_current: ContextVar[Store | None] = ContextVar("store", default=None)


@contextmanager
def remembering_in(store: Store) -> Iterator[None]:
    """Send every `memo` to this store. Otherwise each thread has one of its own, which ends with it."""
    token = _current.set(store)
    try:
        yield
    finally:
        _current.reset(token)


def memo(function: Callable[P, R]) -> Callable[P, R]:
    """Cache a pure function of hashable arguments. The store counts results, so keep each under 200 kB."""

    @wraps(function)
    def remembered(*args: P.args, **kwargs: P.kwargs) -> R:
        store = _current.get()
        if store is None:
            _current.set(store := Store())
        return store.get((function, args, tuple(kwargs.items())), lambda: function(*args, **kwargs))

    return remembered
