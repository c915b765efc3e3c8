"""One budget, in bytes, for all visitors' files and tables, and for the results that are remembered about them.

Files and tables make claims, and a claim that does not fit is refused. Remembered results use whatever room is left,
and are forgotten to make room for a claim. So a table is never taken away.
"""

import weakref
from threading import RLock
from typing import TYPE_CHECKING

from core.refusal import Refusal

if TYPE_CHECKING:
    from pages.kit.memo import Store

TOTAL_BYTES = 250_000_000
RESERVE_BYTES = 40_000_000
"""A new file must leave this much free, for the work of those who already have a table."""
READING_FACTOR = 7
"""While a file is being read, it needs up to this many times its size."""
VISIT_MEMO_BYTES = 24_000_000
"""What one visit may remember about its table, unless its latest picture alone needed more."""


class Full(Refusal):
    def __init__(self) -> None:
        super().__init__("The server has no room for more tables just now. Please try again shortly.")


class Claim:
    """Bytes that count for as long as this object exists. Raises Full if they do not fit.

    `to_read` is the size of a file that may still be read. Files are read one at a time, so they all share the room
    that the largest needs. A claim that is not `new` serves a visitor who has a table, and may use that room too.
    """

    def __init__(self, size: int, *, to_read: int = 0, new: bool = True) -> None:
        self.size, self.spare = size, READING_FACTOR * to_read
        with _lock:
            if held() + size + (max(self.spare, _spare()) if new else 0) > TOTAL_BYTES:
                raise Full
            _claims.add(self)
            _forget_memos()

    def split(self, size: int) -> "Claim":
        """Move some of these bytes to a claim of their own, which can end sooner."""
        part = Claim(0, new=False)
        part.size, self.size = size, self.size - size
        return part


_claims: weakref.WeakSet[Claim] = weakref.WeakSet()
_by_owner: dict[int, Claim] = {}
_memos: "weakref.WeakKeyDictionary[Store, int]" = weakref.WeakKeyDictionary()
"""The bytes in each visit's store. The one that was used longest ago comes first."""
_lock = RLock()


def held() -> int:
    with _lock:
        return sum(claim.size for claim in _claims)


def remembered() -> int:
    with _lock:
        return sum(_memos.values())


def hold(owner: object, size: int, *, new: bool = True) -> None:
    """Claim these bytes for as long as their owner exists. An owner counts only once."""
    with _lock:
        if id(owner) not in _by_owner:
            _by_owner[id(owner)] = Claim(size, new=new)
            weakref.finalize(owner, _by_owner.pop, id(owner))


def count_memos(store: "Store", counted: object) -> None:
    """Call this after each piece of work on a table. `counted` holds arrays that already have a claim."""
    size = store.shrink(VISIT_MEMO_BYTES, counted)
    with _lock:
        _memos.pop(store, None)
        _memos[store] = size
        _forget_memos(but=store)


def _spare() -> int:
    return max([RESERVE_BYTES, *(claim.spare for claim in _claims)])


def _forget_memos(but: "Store | None" = None) -> None:
    room = TOTAL_BYTES - held() - max((claim.spare for claim in _claims), default=0)
    for store in list(_memos):
        if store is not but and remembered() > room:
            store.clear()
            del _memos[store]
