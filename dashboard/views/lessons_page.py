"""The Lessons page. The stage's lessons_page.js draws it, so that a lecture goes on when Streamlit's session is lost."""

import time
from functools import cache
from urllib.parse import urlencode

import streamlit as st

from core.refusal import Refusal
from dashboard.frames import protocol, schema
from dashboard.markup.prose import prose
from dashboard.views.component import stage_component
from dashboard.visits.arrival import Arrival
from pages.course import addresses, lessons
from pages.course.chapter import TOPICS
from pages.course.lessons import version_1
from pages.course.packing import pack


def show() -> None:
    """Each run sends a new message, so that the page learns when the menu has changed the address."""
    stage_component()(key="lessons", data=protocol.message({**_page(), "run": time.time()}, []))


def forward_old_address(arrival: Arrival) -> bool:
    """Sends an address that presented a lesson of version 1 on to the same step of the migrated lesson."""
    query = st.query_params.to_dict()
    if query.get("present") != "1" or not query.keys() & {"lesson", "beat"}:
        return False
    try:
        text, step = version_1.migrate_address(arrival.demo, arrival.state, query)
    except Refusal as error:
        arrival.notices.append(f"The link's lesson could not be opened: {error}.")
        return False
    address = f"{addresses.LESSONS}?{urlencode({'lesson': pack(text), 'step': step, 'present': 1})}"
    message: schema.Forward = {"forwardTo": address, "path": addresses.path(arrival.page)}
    stage_component()(key="forward", data=protocol.message(message, []))
    return True


@cache
def _page() -> schema.LessonsPage:
    ready = {name: lessons.ready(name) for name in lessons.LECTURES}
    return {
        "path": addresses.LESSONS,
        "lectures": [
            {"code": name, "title": lesson.title, "about": prose(lesson.about), "steps": len(lesson.steps)}
            for name, lesson in ready.items()
        ],
        "demos": [
            {"value": demo.id, "label": f"{topic.name}: {demo.words.name}"} for topic in TOPICS for demo in topic.demos
        ],
    }
