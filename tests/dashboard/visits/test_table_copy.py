"""The copy of a table that a tab keeps: it comes back the same, and anything else is refused."""

import gzip
import io
import json
import random

import numpy as np
import pandas as pd
import pytest

from core.refusal import Refusal
from core.tables.cells import expanded
from dashboard.frames import budget
from dashboard.visits import table_copy
from dashboard.visits.own_table import OwnTable

FRAME = pd.DataFrame(
    {
        "價格": [0.1, np.nan, np.inf, -1e300, 5],
        "count": [2**60 + 1, -1, 0, 1, 2],
        "day\n": pd.to_datetime(["2024-01-31", None, "1900-01-01", "2024-02-29", "2200-01-01"]),
        "word": pd.array(["NA", None, "", "é\n\0😀", "=1"], "str"),
        "empty": pd.array([None] * 5, "str"),
    }
)
TABLE = OwnTable(FRAME, "a table", {"pair": ["word", "count"]}, "a code", "a credit", ["Header row: Row 2"])
COPY = b"".join(table_copy.write(TABLE))
LINE, _, BODY = gzip.decompress(COPY).partition(b"\n")


def read(copy):
    return table_copy.read(io.BytesIO(copy), TABLE.id)


def altered(body=BODY, **changes):
    return gzip.compress(json.dumps(json.loads(LINE) | changes).encode() + b"\n" + body)


def test_a_table_comes_back_the_same():
    table = read(COPY)
    pd.testing.assert_frame_equal(table.frame, FRAME, check_exact=True)
    assert (table.name, table.picks, table.code, table.credit) == ("a table", TABLE.picks, "a code", "a credit")
    assert table.how_read == ["Header row: Row 2"]


def test_a_copy_from_before_the_reading_was_kept_still_opens():
    header = {key: value for key, value in json.loads(LINE).items() if key != "how_read"}
    table = read(gzip.compress(json.dumps(header).encode() + b"\n" + BODY))
    pd.testing.assert_frame_equal(table.frame, FRAME)
    assert table.how_read == []


def test_a_very_large_table_comes_back_compact_and_is_copied_again_the_same(monkeypatch):
    monkeypatch.setattr("core.tables.cells.MAX_PLAIN_CELLS", 0)
    table = read(COPY)
    assert all(isinstance(dtype, pd.ArrowDtype) for dtype in table.frame.dtypes)
    pd.testing.assert_frame_equal(pd.DataFrame({name: expanded(table.frame[name]) for name in FRAME}), FRAME)
    assert gzip.decompress(b"".join(table_copy.write(table))) == gzip.decompress(COPY)


@pytest.mark.parametrize(
    "copy",
    [
        b"no table",
        COPY[:-5],
        gzip.compress(b"[" * 500_000),
        altered(BODY[:-1]),
        altered(BODY + b"more"),
        altered(BODY.replace("é".encode(), b"\xff\xff")),
        altered(rows=-1),
        altered(rows=200_001),
        altered(name=[]),
        altered(how_read="Sheet"),
        altered(how_read=[1]),
        altered(picks={"pair": ["word", "absent"]}),
        altered(picks={"nothing": []}),
        altered(bytes(40), picks={}, columns=[["a", "O", 0]]),
        altered(bytes(80), picks={}, columns=[["a", "<f8", 0]] * 2),
        altered(bytes(20), picks={}, columns=[["a", "text", 10**12]]),
        altered(np.full(5, 2**31 - 1, "<i4").tobytes() + b"a", picks={}, columns=[["a", "text", 1]]),
    ],
    ids=lambda _: "",
)
def test_anything_else_is_refused(copy):
    with pytest.raises(Refusal, match="damaged"):
        read(copy)


def test_a_changed_byte_gives_a_table_or_a_refusal():
    rng, refused = random.Random(0), 0
    for _ in range(300):
        plain = bytearray(gzip.decompress(COPY))
        plain[rng.randrange(len(plain))] = rng.randrange(256)
        try:
            assert read(gzip.compress(plain)).frame.shape == FRAME.shape
        except Refusal:
            refused += 1
    assert 0 < refused < 300


def test_a_copy_that_does_not_fit_is_told_apart_from_a_damaged_one(monkeypatch):
    monkeypatch.setattr(budget, "TOTAL_BYTES", 0)
    with pytest.raises(budget.Full):
        read(COPY)
