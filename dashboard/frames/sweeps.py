"""Computes frames and sweeps, and keeps those of built-in data for every visitor."""

import time
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Lock
from typing import TypeVar

from cachetools import LRUCache

from core.data.columns import Columns
from dashboard.frames import budget, protocol, queues
from dashboard.frames.frame import render
from pages.kit.demo import Demo, State
from pages.kit.memo import SHARED, Store, remembering_in

R = TypeVar("R")
CACHE_BYTES = 48_000_000
CHUNK_SECONDS = 0.03
ROUND_SECONDS = 0.15
"""When many visitors wait for sweeps, the chunks are shorter, so that each visitor has a turn within about this time."""

Chunks = tuple[tuple[frozenset[int], bytes], ...]
"""The parts of one sweep that have been computed: which stops, and their batch."""

_cache: LRUCache[Hashable, Chunks] = LRUCache(
    CACHE_BYTES, getsizeof=lambda chunks: sum(len(b) + 4000 for _, b in chunks)
)
_cache_lock = Lock()


@dataclass
class Renderer:
    """Gets the frames for one visit. Results that depend on the visitor's own data are kept here, and never shared."""

    own: Columns = ()
    private: Store = field(default_factory=Store)

    def single(self, demo: Demo, state: State, *, is_drag: bool = False) -> bytes:
        """A page's first frame of built-in data is computed at once. It does not wait behind those who drag."""
        key = self._key(demo, state, None)
        if known := _recall(key):
            return known[0][1]

        def compute() -> bytes:
            with self._remembering(key):
                batch = protocol.batch(state, None, [("", render(demo, state, self.own))])
            _keep(key, frozenset(), batch)
            return batch

        return compute() if key and not is_drag else _queue(state, queues.DRAGS).run(compute)

    def sweep(
        self, demo: Demo, state: State, name: str, wanted: Collection[int], seconds: float = CHUNK_SECONDS
    ) -> Chunks:
        """Some of the wanted stops of a slider: all that are cached, or else the nearest few."""
        slider = demo.sliders[name]
        if not wanted or not set(wanted) <= set(range(len(slider.stops))):
            raise ValueError(f"{name} has no such stops")
        here = slider.read(state[name])
        nearest = min(range(len(slider.stops)), key=lambda i: abs(slider.stops[i] - here))
        state = state | demo.cleared_by(name) | {name: slider.initial}
        key = self._key(demo, state, name)

        def cached() -> Chunks:
            return tuple(chunk for chunk in _recall(key) if not chunk[0].isdisjoint(wanted))

        def compute() -> Chunks:
            if chunks := cached():  # Another visitor has just computed it.
                return chunks
            frames, end = {}, time.perf_counter() + min(seconds, ROUND_SECONDS / (len(queue) or 1))
            with self._remembering(key):
                for index in sorted(wanted, key=lambda i: abs(i - nearest)):
                    frames[index] = render(demo, state | {name: slider.stop_texts[index]}, self.own)
                    if time.perf_counter() > end:
                        break
            batch = protocol.batch(state, name, [(slider.stop_texts[i], frames[i]) for i in sorted(frames)])
            _keep(key, frozenset(frames), batch)
            return ((frozenset(frames), batch),)

        queue = _queue(state, queues.SWEEPS)
        return cached() or queue.run(compute)

    def run(self, state: State, job: Callable[[], R]) -> R:
        """Run other work on this visitor's data, in the same work queue as their frames."""

        def privately() -> R:
            with self._remembering(None):
                return job()

        return _queue(state, queues.DRAGS).run(privately)

    def whole_sweep(self, demo: Demo, state: State, name: str) -> list[bytes]:
        return list(self.sweep_in_chunks(demo, state, name))

    def sweep_in_chunks(self, demo: Demo, state: State, name: str) -> Iterator[bytes]:
        """Every stop of a slider, computed in the same chunks that the stage would ask for."""
        missing = set(range(len(demo.sliders[name].stops)))
        while missing:
            for stops, batch in self.sweep(demo, state, name, missing):
                yield batch
                missing -= stops

    @contextmanager
    def _remembering(self, key: Hashable) -> Iterator[None]:
        with remembering_in(SHARED if key else self.private):
            yield
        if self.own and not key:
            budget.count_memos(self.private, self.own)

    @staticmethod
    def _key(demo: Demo, state: State, slider: str | None) -> Hashable:
        """The key in the shared cache, or None if the state holds a visitor's own data."""
        return None if demo.is_personal(state) else (demo.id, slider, *demo.changes(state).items())


def forget() -> None:
    """Empty the caches that visitors share."""
    with _cache_lock:
        _cache.clear()
    SHARED.clear()


def _queue(state: State, usual: queues.WorkQueue) -> queues.WorkQueue:
    return queues.TABLES if state.get("own") == "1" else usual


def _recall(key: Hashable) -> Chunks:
    with _cache_lock:
        return _cache.get(key, ())


def _keep(key: Hashable, stops: frozenset[int], batch: bytes) -> None:
    if key:
        with _cache_lock:
            _cache[key] = (*_cache.get(key, ()), (stops, batch))
