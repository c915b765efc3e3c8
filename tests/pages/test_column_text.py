import pytest

from core.columns import Units
from pages.column_text import unit_ticks, value_text


@pytest.mark.parametrize(
    ("value", "units", "text"),
    [
        (2008.5, Units(2000, 20), "2008.5"),
        (312_456.7, Units(200_000, 300_000), "312457"),
        (1e9 + 0.25, Units(1e9, 1), "1000000000.25"),
        (-0.001234, Units(-0.002, 0.005), "−0.00123"),
    ],
)
def test_a_value_keeps_the_digits_that_matter(value, units, text):
    assert value_text(value, units) == text


def test_ticks_are_round_and_stand_where_they_say():
    ticks = unit_ticks(Units(1998, 20))
    assert list(ticks.values()) == ["2000", "2005", "2010", "2015"]
    assert list(ticks) == pytest.approx([0.1, 0.35, 0.6, 0.85])
