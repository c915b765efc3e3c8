import pytest

from core.columns import DAY, Units
from pages.readings import reading, unit_ticks


@pytest.mark.parametrize(
    ("value", "units", "text"),
    [
        (2008.5, Units(2000, 20), "2008.5"),
        (312_456.7, Units(200_000, 300_000), "312457"),
        (1e9 + 0.25, Units(1e9, 1), "1000000000.25"),
        (-0.001234, Units(-0.002, 0.005), "−0.00123"),
        (365.5 * DAY, Units(0, 400 * DAY, dates=True), "1971-01-01"),
        (0.5 * DAY, Units(0, DAY, dates=True), "1970-01-01 12:00"),
    ],
)
def test_a_value_keeps_the_digits_that_matter(value, units, text):
    assert reading(value, units) == text


def test_ticks_are_round_and_stand_where_they_say():
    ticks = unit_ticks(Units(1998, 20))
    assert list(ticks.values()) == ["2000", "2005", "2010", "2015"]
    assert list(ticks) == pytest.approx([0.1, 0.35, 0.6, 0.85])
