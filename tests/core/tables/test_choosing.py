import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris

from core.data.examples import EXAMPLES
from core.tables import read
from core.tables.choosing import choose, suggest
from dashboard.visits.linked_table import from_csv, to_csv

SHOP = read(b"""\
,id,day,size,price,region,grade,shop
4,11,1970-01-02,1.5,10,NA,2,A
9,12,1970-01-03,2.5,,EU,10,A
2,13,1970-01-04,3.5,30,NA,2,A
7,14,1970-01-05,inf,40,None,10,A

1,15,1970-01-06,5.5,50,EU,2,A
3,16,1970-01-07,6.5,60,,10,A
8,17,1970-01-08,7.5,70,None,2,A
6,18,1970-01-09,8.5,80,EU,10,A
""").frame


ROW = np.arange(36)
AGE, BILL = 20 + ROW * 7 % 31, 10.5 + ROW * 11 % 36


def test_suggestions_pass_over_flags_and_tallies():
    guests = pd.DataFrame({"GuestId": ROW, "back": ROW % 2, "age": AGE, "bill": BILL, "n": ROW, "door": [*"NES"] * 12})
    assert suggest(guests, "curve") == ["age", "bill"]
    assert suggest(guests, "classes") == ["age", "bill", "door"]


def test_suggestions_among_columns_with_no_names():
    def nameless(*columns):
        return pd.DataFrame({f"Column {i}": cells for i, cells in enumerate(columns, start=1)})

    monthly = nameless(2001 + ROW // 12, 1 + ROW % 12, 2001 + ROW / 12, BILL, 31 - ROW % 15)
    assert suggest(monthly, "curve") == ["Column 3", "Column 4"]
    patients = nameless(700_000 + ROW**3, [*"ab"] * 18, AGE, BILL)
    assert suggest(patients, "classes") == ["Column 3", "Column 4", "Column 2"]


@pytest.mark.parametrize(
    ("columns", "need", "cause"),
    [
        ({"sign": [*"abcdefghijkl"] * 3, "bill": BILL, "age": AGE}, "classes", "“sign” has 12 different values"),
        (
            {"age": AGE, "double": pd.Series([None] * 36, dtype="str")},
            "curve",
            "“double” is empty. If it holds formulas",
        ),
        ({"age": AGE}, "curve", "Pick two columns"),
    ],
)
def test_a_table_that_does_not_suit_is_refused_for_the_true_cause(columns, need, cause):
    frame = pd.DataFrame(columns)
    with pytest.raises(ValueError, match=cause):
        choose(frame, suggest(frame, need), need)


def test_a_table_packed_by_an_earlier_release_still_opens():
    frame = from_csv('# kinds: date number text\r\nday,t,"a,b"\r\n2024-01-31,1.2340,NA\r\n,inf,\r\n')
    assert frame.iloc[0].to_dict() == {"day": pd.Timestamp(2024, 1, 31), "t": 1.234, "a,b": "NA"}
    assert list(frame.iloc[1].isna()) == [True, False, True]


def test_suggestions_pass_over_row_numbers_codes_and_constants():
    assert suggest(SHOP, "curve") == ["day", "price"]
    assert suggest(SHOP.drop(columns="day"), "curve") == ["size", "price"]
    assert suggest(SHOP, "column") == ["price"]
    assert suggest(SHOP.drop(columns="grade"), "classes") == ["size", "price", "region"]
    assert suggest(SHOP.drop(columns="region"), "classes") == ["size", "price", "grade"]
    assert suggest(SHOP, "pair") == ["day", "region"]
    lab = pd.DataFrame({"Trial": range(1, 25), "Length": range(20, 140, 5), "Period": [1 + i / 17 for i in range(24)]})
    assert suggest(lab, "curve") == ["Length", "Period"]


@pytest.mark.parametrize("need", ["curve", "classes", "column", "pair"])
def test_the_suggestion_is_refused_where_nothing_suits(need):
    for frame, cause in [(SHOP.head(4), "At least 5 complete rows"), (SHOP[["shop", "region"]], "Pick")]:
        with pytest.raises(ValueError, match=cause):
            choose(frame, suggest(frame, need), need)


def test_suggestions_pass_over_columns_with_many_gaps():
    gaps, few = np.where(ROW % 2, BILL, np.nan), np.where(ROW < 3, BILL, np.nan)
    frame = pd.DataFrame({"gaps": gaps, "age": AGE, "bill": BILL, "few": few, "door": [*"NES"] * 12})
    assert suggest(frame, "column") == ["bill"]
    assert suggest(frame, "classes") == ["age", "bill", "door"]


def test_dates_become_milliseconds_and_incomplete_rows_are_counted():
    chosen = choose(SHOP, ["day", "price"], "curve")
    day, price = chosen.columns
    assert chosen.left_out == (2,)
    assert (day.name, day.dates, price.dates) == ("day", True, False)
    assert list(day.values) == [n * 24 * 3600 * 1000 for n in (1, 3, 4, 5, 6, 7, 8)]
    assert list(price.values) == [10, 30, 40, 50, 60, 70, 80]


def test_labels_are_text_or_codes():
    chosen = choose(SHOP, ["size", "price", "region"], "classes")
    label = chosen.columns[-1]
    assert chosen.left_out == (2, 4, 6)
    assert [label.labels[int(code)] for code in label.values] == ["NA", "NA", "EU", "None", "EU"]
    codes = choose(SHOP, ["size", "price", "grade"], "classes").columns[-1]
    assert (codes.labels, list(codes.values)) == (("2", "10"), [0, 0, 0, 1, 0, 1])
    assert choose(SHOP, ["grade", "region"], "pair").columns[0].labels == ()


AWKWARD = pd.DataFrame(
    {
        "x": np.arange(12.0),
        "y": np.arange(12.0) ** 2,
        "flat": 3,
        "late": [1] * 11 + [2],
        "gap": [*range(11), np.nan],
        "huge": np.arange(12) * 1e200,
    }
)


@pytest.mark.parametrize(
    ("frame", "names", "need", "message"),
    [
        (AWKWARD, ["x", "flat"], "curve", "“flat” has the same value.*Pick a column that varies"),
        (AWKWARD, ["gap", "late"], "curve", "“late” has the same value"),
        (AWKWARD, ["x", "y", "flat"], "classes", "only one class. Pick a label with 2 to 10"),
        (AWKWARD, ["x", "y", "gap"], "classes", "11 different values. Pick a label with 2 to 10"),
        (AWKWARD, ["x", "x"], "pair", "picked twice"),
        (AWKWARD, ["x", "late"], "classes", "Pick two or more columns"),
        (AWKWARD, ["huge"], "column", "too large or too small"),
        (AWKWARD.head(6), ["y", "gap", "x"], "classes", "Every class of “x” has only one row"),
        (AWKWARD.head(4), ["x"], "column", "only 4. Add more rows"),
        (AWKWARD.tail(5), ["gap"], "column", "only 4. Fill in the gaps"),
        (SHOP, ["size", "day"], "curve", "“day” holds dates"),
        (SHOP, ["size", "region"], "curve", "“region” holds text, such as “NA” in row 1"),
    ],
)
def test_refusals_say_what_to_do(frame, names, need, message):
    with pytest.raises(ValueError, match=message):
        choose(frame, names, need)


TEXTS = st.sampled_from(["1", "1.234", "NA", "Total", "2024-01-01", "kg", "a\r\nb", '"', " x"]) | st.text(min_size=1)
CELLS = {"float64": st.floats(), "str": TEXTS, "datetime64[us]": st.datetimes()}


@given(st.data(), st.lists(TEXTS, min_size=1, max_size=3, unique=True), st.integers(1, 5))
def test_to_csv_loses_nothing(data, names, rows):
    kinds = [data.draw(st.sampled_from(list(CELLS))) for _ in names]
    cells = [data.draw(st.lists(st.none() | CELLS[kind], min_size=rows, max_size=rows)) for kind in kinds]
    frame = pd.DataFrame({n: pd.Series(c, dtype=k) for n, c, k in zip(names, cells, kinds, strict=True)})
    back = from_csv(to_csv(frame, names))
    back = back.astype(dict.fromkeys(back.select_dtypes("int64"), "float64"))
    pd.testing.assert_frame_equal(back, frame, check_exact=True)


@pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)
def test_an_example_works_with_one_click_and_fits_in_a_link(example):
    frame = read(example.csv()).frame
    assert len(frame) <= 200
    for need in example.needs:
        assert len(choose(frame, suggest(frame, need), need).columns[0].values) >= 30


def test_the_examples_hold_what_they_say():
    irises, lake = (read(EXAMPLES[name].csv()).frame for name in ("irises", "lake"))
    assert np.array_equal(irises.iloc[:, :4], load_iris().data)
    chosen = choose(lake, suggest(lake, "curve"), "curve")
    assert chosen.columns[0].dates
    assert chosen.left_out == (12, 31)


def test_listing_the_examples_loads_nothing_heavy():
    code = "import sys, core.data.examples; sys.exit('pandas' in sys.modules or 'sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[3], check=False).returncode == 0


@pytest.mark.parametrize("kind", ["number", "date"])
def test_a_links_table_must_match_its_kinds(kind):
    with pytest.raises(ValueError, match="does not match the kinds"):
        from_csv(f"# kinds: {kind}\na\nx\n")
