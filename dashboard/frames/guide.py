"""A demo's guide as the player takes it: each step's state, its words as HTML, and the glossary entries that they use."""

from collections.abc import Callable

from dashboard.frames import schema
from dashboard.markup.prose import Glossary, phrase, prose
from pages.course import addresses, glossary
from pages.course.chapter import TOPIC_OF
from pages.kit.controls import Values
from pages.kit.demo import Demo, State
from pages.kit.memo import SHARED, Store, remembering_in
from pages.kit.words.steps import LIVE_NUMBER, Bound, Step


def guide(demo: Demo) -> schema.Guide:
    terms = glossary.spellings_on(TOPIC_OF[demo.id])
    entries = {spelling: term.name for spelling, term in terms.items()}
    marked = [Glossary(entries) for _ in demo.words.steps]
    steps = [step_message(demo, step, each) for step, each in zip(demo.words.steps, marked, strict=True)]
    used = {name for each in marked for name in each.used}
    return {
        "steps": steps,
        "question": demo.words.steps.index(demo.words.question),
        "terms": {term.name: _entry(term) for term in terms.values() if term.name in used},
    }


def _entry(term: glossary.Term) -> schema.Term:
    return {
        "name": phrase(term.name),
        "definition": prose(term.definition),
        "place": f"{term.demo.words.name}, step {term.step or 1}",
        "address": addresses.link(term.demo, step=str(term.step or 1)),
    }


def _bound(bound: Bound | None) -> schema.Bound | None:
    return {"offset": bound.offset, "name": bound.name, "times": bound.times} if bound else None


def step_message(demo: Demo | None, step: Step, terms: Glossary | None = None) -> schema.Step:
    """A guide's step comes with the glossary's `terms`. Any other is a lesson's, and its words may be a stranger's."""
    computed = {name: _computed(demo, of, {**step.values, **at}) for name, (of, at) in step.computed.items() if demo}

    def html(render: Callable[..., str], markdown: str, glossary: Glossary | None = terms) -> str:
        filled = LIVE_NUMBER.sub(lambda live: computed.get(live[1], live[0]), markdown)
        return render(filled, glossary, is_ours=terms is not None)

    def state(values: Values) -> State:
        return demo.state(values) if demo else {}

    return {
        "heading": html(phrase, step.heading, None),
        "text": html(prose, step.text),
        "state": state(step.values),
        "revealed": state(step.revealed),
        "show": step.show,
        "readouts": step.readouts,
        "build": step.build,
        "thenShow": step.then_show,
        "controls": [demo.lead] if demo and step.controls is None and not step.answers else step.controls or [],
        "answers": [
            {"text": html(phrase, answer.text, None), "why": html(phrase, answer.why), "right": answer.right}
            for answer in step.answers
        ],
        "goal": [{"name": each.name, "low": _bound(each.low), "high": _bound(each.high)} for each in step.goal],
        "hints": [html(phrase, hint) for hint in step.hints],
        "solution": state({**step.values, **step.solution}) if step.solution else None,
        "success": html(phrase, step.success),
    }


def _computed(demo: Demo, name: str, values: Values) -> str:
    """A lesson's own points and texts must not stay in a cache that visitors share."""
    with remembering_in(Store() if demo.is_personal(demo.state(values)) else SHARED):
        return demo.at(**values).texts.get(name, "–")
