"""The offline copy: the same stage, with every frame that it can ask for already in the page."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from html import escape
from pathlib import Path
from urllib.parse import quote

from core.refusal import Refusal
from dashboard.export import chapter_summary, lesson_file, printing
from dashboard.export.notebook import notebook
from dashboard.frames import protocol, schema
from dashboard.frames.lesson import lesson_message
from dashboard.frames.manifest import manifest
from dashboard.frames.sweeps import Renderer
from dashboard.markup import book, chapter_map, math_font
from dashboard.markup.formula_sheet import formula_sheet
from dashboard.markup.glossary import glossary_page
from dashboard.markup.prose import prose
from dashboard.markup.snippet import snippet
from dashboard.server import assets
from dashboard.visits import session
from dashboard.visits.route import route as guide_route
from pages.course import addresses, lessons
from pages.course.addresses import CHAPTER_SUMMARY, REVISION, notebook_file
from pages.course.book.exercises import exercises, leading_to
from pages.course.chapter import DEMOS, TOPIC_OF, TOPICS, Topic
from pages.course.lessons.reading import Lesson
from pages.kit.demo import Demo, State

_MARK = "/* PRML Explorer */\n"
_FONT_FILE = "math-font.css"
_NAVIGATION = (
    '<nav aria-label="Pages"><a href="index.html">PRML Explorer</a><a href="book.html">Book</a>'
    '<a href="formulas.html">Formulas</a><a href="glossary.html">Glossary</a><a href="lessons.html">Lessons</a></nav>'
)
_LINKED_SCRIPTS = '<script src="plotly.js"></script><script src="stage.js"></script>'
Job = tuple[str, Callable[[], str]]


def single_file(demo: Demo, state: State, renderer: Renderer) -> str:
    """One demo at these settings, with its scripts inside it."""
    return printing.page(demo.words.name, _inline_scripts() + _stage(demo, state, renderer, []))


def lesson_page(lesson: Lesson, *, is_handout: bool) -> str:
    """One lesson, with its scripts inside it."""
    return printing.page(lesson.title, _inline_scripts() + lesson_file.body(lesson, is_handout=is_handout))


def write_site(
    folder: Path, progress: Callable[[list[Job]], Iterable[Job]] = iter, own_lessons: Mapping[str, Lesson] | None = None
) -> None:
    """Raises Refusal, before writing anything, if that would overwrite a file which is not ours."""
    taught = {f"{name}.html": lessons.ready(name) for name in lessons.LECTURES}
    taught |= {f"lesson-{name}.html": lesson for name, lesson in (own_lessons or {}).items()}
    jobs: list[Job] = [(name, partial((_MARK.encode() + script).decode)) for name, script in _scripts().items()]
    jobs += [(f"{demo.id}.html", partial(_demo_page, demo)) for demo in DEMOS.values()]
    jobs += [(name, partial(_lesson_in_site, lesson)) for name, lesson in taught.items()]
    jobs += [
        (_FONT_FILE, lambda: _MARK + math_font.embedded_css()),
        ("book.html", partial(_document, "The book", book.index_page)),
        *(
            (f"exercise-{number}.html", partial(_document, f"Exercise {number}", partial(book.exercise_page, each)))
            for number, each in exercises().items()
        ),
        ("formulas.html", partial(_document, "Formula sheet", formula_sheet)),
        (CHAPTER_SUMMARY, chapter_summary.two_pages),
        ("lessons.html", partial(_document, "Lessons", partial(_lesson_list, taught))),
        ("glossary.html", partial(_document, "Glossary", glossary_page)),
        *((f"summary-{t.id}.html", partial(_document, t.title, partial(_summary, t))) for t in TOPICS),
        ("index.html", partial(_document, "The chapter", lambda: chapter_map.banner() + chapter_map.chapter_map())),
    ]
    for path in (folder / name for name, _ in jobs):
        start = path.read_bytes()[:200] if path.exists() else _MARK.encode()
        if _MARK.encode() not in start and printing.GENERATOR.encode() not in start:
            raise Refusal(f"{path} is not from an earlier export and would be overwritten: choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for name, make in progress(jobs):
        (folder / name).write_bytes(make().encode())


def _scripts() -> dict[str, bytes]:
    return {"plotly.js": assets.plotly_script(), "stage.js": assets.stage_script()}


def _inline_scripts() -> str:
    return "".join(f"<script>{script.decode()}</script>" for script in _scripts().values())


def _lesson_list(taught: Mapping[str, Lesson]) -> str:
    ways = {"Present": "?present=1", "Read": "", "Handout": "?handout=1"}
    cards = [
        f"<section><h2>{escape(lesson.title)}</h2>{prose(lesson.about, is_ours=False)}<p class='ways'>"
        + "".join(f"<a href='{quote(name)}{query}'>{label}</a>" for label, query in ways.items())
        + f"<small>{escape(name)}</small></p></section>"
        for name, lesson in taught.items()
    ]
    return f"<div class='stage lessons-page'><h1>Lessons</h1><div class='lectures'>{''.join(cards)}</div></div>"


def _lesson_in_site(lesson: Lesson) -> str:
    return printing.page(lesson.title, _NAVIGATION + _LINKED_SCRIPTS + lesson_file.body(lesson), font_file=_FONT_FILE)


def _document(title: str, write: Callable[[], str]) -> str:
    scripts = '<script src="stage.js"></script><script>prmlStage.wireDocument(document.body)</script>'
    return printing.page(title, f"{_NAVIGATION}<main>{write()}</main>{scripts}", font_file=_FONT_FILE)


def _summary(topic: Topic) -> str:
    return _with_notebook(chapter_map.summary(topic), topic)


def _with_notebook(html: str, topic: Topic) -> str:
    """A browser would show a file on the disk, and not save it. So the link itself holds the notebook."""
    content = b64encode(notebook(topic).encode()).decode()
    return html.replace(f"./{notebook_file(topic)}", f"data:application/x-ipynb+json;base64,{content}")


def _demo_page(demo: Demo) -> str:
    stage = _stage(demo, demo.defaults, Renderer(), session.row(demo))
    return printing.page(demo.words.name, _NAVIGATION + _LINKED_SCRIPTS + stage, font_file=_FONT_FILE)


def _stage(demo: Demo, state: State, renderer: Renderer, row: list[schema.RowEntry]) -> str:
    """The lead slider is swept from the opening state, the defaults, the question and each preset."""
    batches, question = [], demo.words.question
    for each in (state, *map(demo.state, [{}, question.values, question.revealed, *map(demo.preset, demo.presets)])):
        batches += [renderer.single(demo, each), *renderer.whole_sweep(demo, each, demo.lead)]
    for place in leading_to(demo):  # The book's index and exercises link to these settings.
        batches += [renderer.single(demo, place.state), *renderer.whole_sweep(demo, place.state, demo.lead)]
    for step in manifest(demo)["steps"]:
        batches += lesson_file.step_batches(demo, step, renderer)
    batches.append(renderer.single(demo, demo.state(demo.words.code.values)))
    # With no row, the page is a file on its own.
    links = [None, *(addresses.link(each, present="1") if row else None for each in DEMOS.values()), None]
    index = list(DEMOS).index(demo.id)
    header: schema.OfflineOpening = {
        "id": "offline",
        "manifest": manifest(demo),
        "row": row,
        "lesson": lesson_message(lessons.of_guide(demo)),
        "before": links[index],
        "after": links[index + 2],
        "route": guide_route(demo),
        "routes": {REVISION: guide_route(demo, REVISION)},
        "state": state,
        "notice": "",
        "path": "",
        "ownState": None,
        "step": None,
        "resumes": False,
        "forgotten": [],
        "overrides": False,
        "extras": {},
        "table": None,
        "heldTable": None,
        "tableNote": "",
    }
    opening = b64encode(protocol.message(header, list(dict.fromkeys(batches)))).decode()
    derivation = f'<details class="prose"><summary>The derivation</summary>{prose(demo.words.derivation)}</details>'
    listing = _with_notebook(snippet(demo, alone=not row), TOPIC_OF[demo.id])
    code = f'<details id="code"><summary>The code, in NumPy</summary>{listing}</details>'
    start = f'prmlStage.mountOffline(document.querySelector("#stage"), "{opening}")'
    wire = 'prmlStage.wireDocument(document.querySelector("#code"))'
    return f'<main><div id="stage"></div>{derivation}{code}</main><script>{start}; {wire}</script>'
