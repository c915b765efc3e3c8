"""A student's place in Practice."""

from dataclasses import dataclass, field

from pages.course import practice
from pages.course.chapter import TOPIC_BY_ID
from pages.kit.problem import Problem


@dataclass
class Progress:
    """How far a student has come in one set of problems."""

    queue: list[int]
    """The problems still to do."""
    marked: tuple[int, bool] | None = None
    """The problem whose solution is on show, and whether it was solved."""
    turn: int = 0
    """It counts up, so that a problem which comes round again gets an empty box."""


@dataclass
class Student:
    """What the visit remembers. The address holds the open set too, so a reload keeps the place."""

    topic: str = "curve-fitting"
    seed: int = 1
    sets: dict[tuple[str, int], Progress] = field(default_factory=dict)
    has_acted: bool = False
    """This run comes from the page's own widgets. The address that the browser sent with it may be one step behind."""

    @property
    def problems(self) -> list[Problem]:
        return practice.problem_set(TOPIC_BY_ID[self.topic], self.seed)

    @property
    def progress(self) -> Progress:
        if (self.topic, self.seed) not in self.sets:
            self.sets[self.topic, self.seed] = Progress(list(range(len(self.problems))))
        return self.sets[self.topic, self.seed]

    @property
    def query(self) -> dict[str, str]:
        return {"topic": self.topic, "seed": str(self.seed), "left": "".join(map(str, self.progress.queue))}

    def act(self) -> None:
        self.has_acted = True

    def choose(self, topic: str, seed: int) -> None:
        self.topic, self.seed = topic, seed
        self.act()

    def mark(self, *, solved: bool) -> None:
        progress = self.progress
        if not progress.marked:  # A double click marks once.
            progress.marked, progress.queue = (progress.queue[0], solved), practice.after(progress.queue, solved=solved)
        self.act()

    def go_on(self) -> None:
        self.progress.marked = None
        self.progress.turn += 1
        self.act()

    def start_again(self) -> None:
        self.progress.queue = list(range(len(self.problems)))
        self.go_on()
