"""The offline copy: the same stage, with every frame that it can ask for already in the page."""

from base64 import b64encode
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from core.refusal import Refusal
from dashboard.export import chapter_summary, printing
from dashboard.export.notebook import notebook
from dashboard.frames import protocol, schema
from dashboard.frames.manifest import manifest
from dashboard.frames.sweeps import Renderer
from dashboard.markup import book, chapter_map, math_font
from dashboard.markup.formula_sheet import formula_sheet
from dashboard.markup.glossary import glossary_page
from dashboard.markup.prose import prose
from dashboard.markup.snippet import snippet
from dashboard.server import assets
from dashboard.visits import presentation, session
from dashboard.visits.route import route as guide_route
from pages.course import lessons
from pages.course.addresses import CHAPTER_SUMMARY, REVISION, notebook_file
from pages.course.book.exercises import exercises, leading_to
from pages.course.chapter import DEMOS, TOPICS
from pages.kit.demo import Demo, State

_MARK = "/* PRML Explorer */\n"
_FONT_FILE = "math-font.css"
_NAVIGATION = (
    '<nav aria-label="Pages"><a href="index.html">PRML Explorer</a><a href="book.html">Book</a>'
    '<a href="formulas.html">Formulas</a><a href="glossary.html">Glossary</a></nav>'
)
Job = tuple[str, Callable[[], str]]


def single_file(demo: Demo, state: State, renderer: Renderer) -> str:
    """One demo at these settings, with its scripts inside it."""
    inline = "".join(f"<script>{script.decode()}</script>" for script in _scripts().values())
    alone = lessons.Lesson(demo.words.name, (lessons.Item(demo.id, with_slides=True),))
    return printing.page(demo.words.name, inline + _stage(demo, state, renderer, presentation.describe(alone, 0), []))


def write_site(folder: Path, progress: Callable[[list[Job]], Iterable[Job]] = iter) -> None:
    """Raises Refusal, before writing anything, if that would overwrite a file which is not ours."""
    jobs: list[Job] = [(name, partial((_MARK.encode() + script).decode)) for name, script in _scripts().items()]
    jobs += [(f"{demo.id}.html", partial(_demo_page, demo, index)) for index, demo in enumerate(DEMOS.values())]
    jobs += [
        (_FONT_FILE, lambda: _MARK + math_font.embedded_css()),
        ("book.html", partial(_document, "The book", book.index_page)),
        *(
            (f"exercise-{number}.html", partial(_document, f"Exercise {number}", partial(book.exercise_page, each)))
            for number, each in exercises().items()
        ),
        ("formulas.html", partial(_document, "Formula sheet", formula_sheet)),
        (CHAPTER_SUMMARY, chapter_summary.two_pages),
        ("glossary.html", partial(_document, "Glossary", glossary_page)),
        *((f"summary-{t.id}.html", partial(_document, t.title, partial(chapter_map.summary, t))) for t in TOPICS),
        ("index.html", partial(_document, "The chapter", lambda: chapter_map.banner() + chapter_map.chapter_map())),
    ]
    # A student may have worked in a notebook since the last export, so one that is there is left as it is.
    jobs += [(name, partial(notebook, t)) for t in TOPICS if not (folder / (name := notebook_file(t))).exists()]
    for path in (folder / name for name, _ in jobs):
        start = path.read_bytes()[:200] if path.exists() else _MARK.encode()
        if _MARK.encode() not in start and printing.GENERATOR.encode() not in start:
            raise Refusal(f"{path} is not from an earlier export and would be overwritten: choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for name, make in progress(jobs):
        (folder / name).write_bytes(make().encode())


def _scripts() -> dict[str, bytes]:
    return {"plotly.js": assets.plotly_script(), "stage.js": assets.stage_script()}


def _document(title: str, write: Callable[[], str]) -> str:
    scripts = '<script src="stage.js"></script><script>prmlStage.wireDocument(document.body)</script>'
    return printing.page(title, f"{_NAVIGATION}<main>{write()}</main>{scripts}", font_file=_FONT_FILE)


def _demo_page(demo: Demo, index: int) -> str:
    scripts = '<script src="plotly.js"></script><script src="stage.js"></script>'
    stage = _stage(demo, demo.defaults, Renderer(), presentation.describe(lessons.CHAPTER, index), session.row(demo))
    return printing.page(demo.words.name, _NAVIGATION + scripts + stage, font_file=_FONT_FILE)


def _stage(
    demo: Demo, state: State, renderer: Renderer, slides: schema.Presentation, row: list[schema.RowEntry]
) -> str:
    """The lead slider is swept from the opening state, the defaults, and each preset and slide. So is each step's slider."""
    batches = []
    for each in (state, demo.defaults, *(slide["state"] for slide in slides["slides"])):
        batches += [renderer.single(demo, each), *renderer.whole_sweep(demo, each, demo.lead)]
    for place in leading_to(demo):  # The book's index and exercises link to these settings.
        batches += [renderer.single(demo, place.state), *renderer.whole_sweep(demo, place.state, demo.lead)]
    for step in demo.words.steps:
        each = demo.state(step.values)
        batches += [
            renderer.single(demo, demo.state(values))
            for values in (step.values, step.revealed, {**step.values, **step.solution})
        ]
        offered = [demo.lead] if step.controls is None else [name for name in step.controls if name in demo.sliders]
        batches += renderer.whole_sweep(demo, each, offered[0]) if offered else []
    if demo.words.code:
        batches.append(renderer.single(demo, demo.state(demo.words.code.values)))
    header: schema.OfflineOpening = {
        "id": "offline",
        "manifest": manifest(demo),
        "row": row,
        "presentation": slides,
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
    code = f'<details id="code"><summary>The code, in NumPy</summary>{snippet(demo, alone=not row)}</details>'
    start = f'prmlStage.mountOffline(document.querySelector("#stage"), "{opening}")'
    wire = 'prmlStage.wireDocument(document.querySelector("#code"))'
    return f'<main><div id="stage"></div>{derivation}{code}</main><script>{start}; {wire}</script>'
