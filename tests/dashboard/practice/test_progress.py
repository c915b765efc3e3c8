"""Tries, hints and the score in Practice, and how an address holds them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.refusal import Refusal
from dashboard.practice.progress import Progress
from pages.kit.problem import Problem

SEVEN = Problem(prompt="", answer=7, hint="", slips={}, solution="", demo="")


def after(*answers, size=3):
    progress = Progress(list(range(size)), ["0"] * size)
    for typed in answers:
        progress.go_on()
        progress.answer(typed, SEVEN)
    return progress


def test_a_wrong_answer_gets_a_hint_and_a_second_one_the_solution():
    assert (after("1").has_hint, after("1").marked) == (True, None)
    assert (after("1", "2").marked, after("1", "2").queue) == ((0, False), [1, 2, 0])


def test_a_double_click_or_a_word_does_not_use_up_a_try():
    progress = after("1", "1")
    with pytest.raises(Refusal):
        progress.answer("seven", SEVEN)
    assert (progress.has_hint, progress.marked) == (True, None)


def test_the_score_tells_the_tries_apart():
    assert after().score == "0 of 3 problems solved"
    assert after("7", "1", "7", "1", "2", "3", "7").score == (
        "3 of 3 problems solved: 1 at the first try, 1 at the second try, 1 after the solution"
    )


def test_a_released_address_keeps_its_place_and_gains_the_later_problems():
    progress = Progress.read(12, "51", "")
    assert progress.queue == [5, 1, 6, 7, 8, 9, 10, 11]
    assert progress.score == "4 of 12 problems solved"


@settings(derandomize=True)
@given(st.lists(st.sampled_from("1277"), max_size=40))
def test_an_address_gives_back_the_place_and_the_score(answers):
    progress = after(*answers, size=12)
    read = Progress.read(12, *progress.query.values())
    assert (read.queue, read.score) == (progress.queue, progress.score)


@settings(derandomize=True)
@given(st.text("0123456789abz-²", max_size=15), st.text("012345x", max_size=15))
def test_any_address_gives_a_place_in_the_set(left, helps):
    progress = Progress.read(9, left, helps)
    assert len(set(progress.queue)) == len(progress.queue)
    assert set(progress.queue) <= set(range(9))
    assert len(progress.helps) == 9
