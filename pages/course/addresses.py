"""Links: /<page>?demo=<id>&<control>=<value>."""

from urllib.parse import urlencode

from pages.course.chapter import PAGE_OF, Topic
from pages.course.routes import revision_steps
from pages.kit.demo import Demo, State

LESSONS = "lessons"
"""The path of the Lessons page."""
PRACTICE, EXAM = "practice", "exam"
"""The paths of the Practice page and of the mock exam."""
EXTRAS = ("present", "own_rows", "step", "route")
"""Keys that are not controls, and that the address keeps."""
BORROW = "borrow"
"""With ?borrow=1, the link's data is on show for a while, and does not replace the visitor's own."""
SUMMARY = "summary"
"""With ?summary=1, a page shows its summary in place of a demo."""
REVISION = "revision"
"""With ?route=revision, a guide keeps to the steps of the revision route."""
CHAPTER_SUMMARY = "chapter-summary.html"
"""The chapter on two printed pages. It has this name on the server and in the offline copy."""
RESUME = "resume"
"""Inside the app, ?resume=<id> opens a demo as this visitor left it."""
BOOK, EXERCISE = "book", "exercise"
"""The page of the book's index. With ?exercise=1.3, it shows that exercise."""
EXERCISES = f"{BOOK}?part=Exercises"
"""The index, scrolled to its exercises."""


def path(topic: Topic) -> str:
    return "" if topic.id == "start" else topic.id


def link(demo: Demo, state: State | None = None, **extras: str) -> str:
    """A demo's address, from the app's root."""
    changes = demo.changes(state) if state else {}
    return f"{path(PAGE_OF[demo.id])}?{urlencode({'demo': demo.id} | changes | extras)}"


def resume(demo: Demo) -> str:
    return f"{path(PAGE_OF[demo.id])}?{RESUME}={demo.id}"


def guide(demo: Demo) -> str:
    """The first step of the demo's guide."""
    return link(demo, step="1")


def revision_link(demo: Demo) -> str:
    return link(demo, route=REVISION, step=str(revision_steps(demo)[0]))


def summary(topic: Topic) -> str:
    return f"{path(topic)}?{SUMMARY}=1"


def practice(topic: Topic, seed: int | None = None) -> str:
    return f"{PRACTICE}?topic={topic.id}" + ("" if seed is None else f"&seed={seed}")


def exercise(number: str) -> str:
    return f"{BOOK}?{EXERCISE}={number}"


def notebook_file(topic: Topic) -> str:
    return f"prml-{topic.id}.ipynb"
