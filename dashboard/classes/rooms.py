"""What the server knows about each class. It is only a copy: the presenter's tab can give all of it again.

Everything here runs on the event loop, so it needs no lock. A phone that waits costs no thread.
"""

import asyncio
import gzip
import json
import secrets
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from cachetools import TTLCache
from starlette.exceptions import HTTPException

MOST_CLASSES, MOST_STUDENTS, MOST_WAITING = 200, 1000, 4000
"""On the server, in one class, and phones that wait for news on the whole server."""
MOST_REQUESTS, RATE_SECONDS = 100, 10
"""For each phone and each presenter. Nothing is counted by IP address, because a whole hall may share one."""
MOST_STARTS = 30
"""In the same time, on the whole server. Each one costs a slow hash."""
HOLD_SECONDS = 25
"""How long a request waits for news. Proxies commonly give up after 30 or 60 seconds."""
PRESENT_SECONDS, FORGET_SECONDS = 60, 900
"""A student who is silent for the first is no longer counted. A class whose presenter is silent for the second goes."""
NOT_THE_PRESENTER = "Only the browser tab that started this class can lead it."
_KEPT_ROUNDS = 3


class Vote(NamedTuple):
    choice: int
    serial: int
    """A phone numbers its votes. The highest counts, in whatever order and however often they arrive."""


class Prepared:
    """A body that is made and compressed once, for all the phones."""

    def __init__(self, make: Callable[[], str]) -> None:
        self._make = make

    @cached_property
    def plain(self) -> bytes:
        return self._make().encode(errors="replace")

    @cached_property
    def zipped(self) -> bytes:
        return gzip.compress(self.plain, compresslevel=6)


@dataclass(frozen=True)
class Screen:
    """What the phones show."""

    view: Mapping[str, Any]
    picture: Prepared | None = None
    """The page of the live picture, if students may have it now."""
    round: str | None = None
    choices: int = 0
    """How many there are to vote for. It is 0 once the round has closed, and a challenge has one."""


@dataclass
class Rate:
    most: int = MOST_REQUESTS
    since: float = field(default_factory=time.monotonic)
    count: int = 0

    def spend(self, what: str = "requests from one browser") -> None:
        if (now := time.monotonic()) > self.since + RATE_SECONDS:
            self.since, self.count = now, 0
        self.count += 1
        if self.count > self.most:
            limit = f"The server takes at most {self.most} {what} in {RATE_SECONDS} seconds. Please wait a moment."
            raise HTTPException(429, limit, {"Retry-After": str(RATE_SECONDS)})


class News:
    """A counter that requests can wait on."""

    def __init__(self) -> None:
        self.count = 0
        self._event = asyncio.Event()

    def announce(self) -> None:
        self.count += 1
        self.wake()

    def wake(self) -> None:
        self._event.set()
        self._event = asyncio.Event()

    async def wait(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(HOLD_SECONDS):
                await self._event.wait()


class Room:
    def __init__(self, secret: str) -> None:
        self._secret = secret
        self.epoch = secrets.token_hex(6)
        """It differs after a restart, which tells the phones to send their votes again."""
        self.screen = Screen({})
        self.view = Prepared(str)
        self.for_phones, self.for_presenter = News(), News()
        self.rate = Rate()
        self._serial = 0
        self._students: TTLCache[str, Rate] = TTLCache(MOST_STUDENTS, PRESENT_SECONDS)
        # The last votes of a round reach the presenter only after the next one has begun.
        self._rounds: dict[str, dict[str, Vote]] = {}

    @property
    def has_ended(self) -> bool:
        return self.screen.view.get("kind") == "ended"

    @property
    def version(self) -> str:
        return f"{self.epoch}-{self.for_phones.count}"

    @property
    def report_version(self) -> str:
        return f"{self.epoch}-{self.for_presenter.count}"

    def belongs_to(self, secret: str) -> bool:
        return secrets.compare_digest(secret, self._secret)

    def show(self, screen: Screen, votes: Mapping[str, Vote], serial: int) -> None:
        """`votes` are those that the presenter has for this round. A request that was overtaken changes nothing."""
        if serial < self._serial or self.has_ended:
            return
        is_new = screen.view != self.screen.view
        self.screen, self._serial = screen, serial
        if screen.round:
            held = self._rounds.pop(screen.round, {})
            self._rounds = dict([*self._rounds.items(), (screen.round, held)][-_KEPT_ROUNDS:])
            for voter, vote in votes.items():
                if voter in held or len(held) < MOST_STUDENTS:
                    _keep_newer(held, voter, vote)
        if is_new:  # A picture that has only moved wakes nobody.
            self.for_phones.announce()
            view = {**screen.view, "epoch": self.epoch, "version": self.version}
            self.view = Prepared(lambda: json.dumps(view, ensure_ascii=False, separators=(",", ":")))

    def admit(self, voter: str) -> None:
        rate = self._students.get(voter)
        if rate is None:
            if len(self._students) >= MOST_STUDENTS:
                raise _full()
            self.for_presenter.announce()
        self._students[voter] = rate = rate or Rate()
        rate.spend()

    def vote(self, voter: str, round_id: str, vote: Vote) -> Vote | None:
        """Returns this voter's vote that counts. In a round that has closed, that is not the one just sent."""
        self.admit(voter)
        held = self._rounds.get(round_id, {})
        if round_id == self.screen.round and self.screen.choices:
            if not 0 <= vote.choice < self.screen.choices:
                raise HTTPException(400, "This question has no such answer.")
            if voter not in held and len(held) >= MOST_STUDENTS:
                raise _full()
            _keep_newer(held, voter, vote)
            self.for_presenter.announce()
        return held.get(voter)

    def report(self, *, is_whole: bool) -> dict[str, Any]:
        """For the presenter alone. It has the votes of the present round, or else of all that are kept."""
        rounds = {key: votes for key, votes in self._rounds.items() if is_whole or key == self.screen.round}
        return {"epoch": self.epoch, "version": self.report_version, "students": len(self._students), "rounds": rounds}


def _keep_newer(held: dict[str, Vote], voter: str, vote: Vote) -> None:
    if voter not in held or vote.serial > held[voter].serial:
        held[voter] = vote


def _full() -> HTTPException:
    return HTTPException(429, f"This class is full. It can have {MOST_STUDENTS:,} students.")


class Rooms:
    def __init__(self) -> None:
        # Classes that have ended stay for a while, to tell the phones that were asleep.
        self._rooms: TTLCache[str, Room] = TTLCache(float("inf"), FORGET_SECONDS)
        self.starts = Rate(MOST_STARTS)
        self.waiting = 0
        self.is_closing = False

    def get(self, code: str) -> Room | None:
        return self._rooms.get(code)

    def claim(self, code: str, secret: str) -> Room:
        """The class, which is made if there is none. The caller has checked that the secret gives this code."""
        room = self.get(code)
        if room is None and sum(not each.has_ended for each in self._rooms.values()) >= MOST_CLASSES:
            raise HTTPException(
                429, f"This server already has {MOST_CLASSES} classes, which is the most that it takes."
            )
        if room and not room.belongs_to(secret):
            raise HTTPException(403, NOT_THE_PRESENTER)
        self._rooms[code] = room = room or Room(secret)  # Storing it again also puts off forgetting it.
        return room

    async def wait(self, news: News) -> None:
        if self.is_closing or self.waiting >= MOST_WAITING:
            raise HTTPException(503, "The server is busy.", {"Retry-After": "5"})
        self.waiting += 1
        try:
            await news.wait()
        finally:
            self.waiting -= 1

    def close(self) -> None:
        """The server does not stop while a request is open, so all that wait are answered now."""
        self.is_closing = True
        for room in self._rooms.values():
            room.for_phones.wake()
            room.for_presenter.wake()
