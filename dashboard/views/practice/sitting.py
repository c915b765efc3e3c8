"""A student's answers to a mock exam. Their home is the browser's storage, so they outlive the visit."""

import secrets
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from pages.course import exam
from pages.kit.controls import Seed
from pages.kit.words.files import text_of

_LONGEST_ANSWER = 200
FIRST_SEED = 1
_KEEPER = "exam_keeper"
_token = partial(secrets.token_hex, 8)


@dataclass
class Sitting:
    seed: int
    answers: list[str]
    is_handed_in: bool = False
    has_doubts: bool = False
    """The student tried to hand in with gaps, and has been asked whether they mean it."""
    name: str = field(default_factory=_token)
    """Names the boxes. A new name gives new boxes, which start from `answers`."""
    is_changed: bool = False
    """It was handed in or cleared here, and the browser must store that."""

    @classmethod
    def read(cls, seed: Any, kept: Any) -> "Sitting":
        """From what the browser holds. A part that is missing or damaged starts empty."""
        kept = kept if isinstance(kept, dict) else {}
        stored = kept["answers"] if isinstance(kept.get("answers"), list) else []
        answers = [each[:_LONGEST_ANSWER] if isinstance(each, str) else "" for each in stored + [""] * exam.SIZE]
        is_seed = type(seed) is int and 0 <= seed < Seed.LIMIT
        return cls(seed if is_seed else FIRST_SEED, answers[: exam.SIZE], kept.get("isHandedIn") is True)

    def hand_in(self) -> None:
        self.has_doubts = False
        self.is_handed_in, self.is_changed, self.name = True, True, _token()

    def clear(self) -> None:
        self.answers = [""] * exam.SIZE
        self.is_handed_in, self.is_changed, self.name = False, True, _token()


def current_sitting(seed: int | None, *, is_stale: bool) -> Sitting | None:
    """The exam with this seed, or else the last one that was open. None while the browser is being asked for it.

    What was typed before the page was left is in the browser alone, so after that our copy `is_stale`.
    """

    def note_report() -> None:
        if report := st.session_state[_KEEPER].report:
            st.session_state.sitting = Sitting.read(report.get("seed"), report.get("kept"))

    sitting: Sitting | None = st.session_state.get("sitting")
    if sitting is None or is_stale or seed not in (None, sitting.seed):
        sitting = st.session_state.sitting = None
        data: dict[str, object] = {"ask": _token(), "seed": seed, "firstSeed": FIRST_SEED}
    else:
        kept = {"answers": sitting.answers, "isHandedIn": sitting.is_handed_in}
        data = {"seed": sitting.seed, "kept": kept, "change": sitting.is_changed and sitting.name}
    _keeper()(key=_KEEPER, data=data, on_report_change=note_report)
    return sitting


@st.cache_resource(show_spinner=False)
def _keeper() -> ComponentRenderer:
    return st.components.v2.component(_KEEPER, js=text_of(Path(__file__).parent / "sitting.js"))
