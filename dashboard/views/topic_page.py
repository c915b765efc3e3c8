"""A topic's page: the stage, and what is folded under it."""

from urllib.parse import parse_qsl

import streamlit as st

from dashboard.views import documents, lessons_page
from dashboard.views.component import stage_component
from dashboard.views.current import current_visit
from dashboard.visits.arrival import arrive
from dashboard.visits.session import StageSession
from pages.course import addresses
from pages.course.chapter import TOPICS, Topic
from pages.kit.demo import Demo


def show(topic: Topic) -> None:
    if addresses.SUMMARY in st.query_params:
        documents.summary(topic)
        return
    visit = current_visit()
    arrival = arrive(visit, topic, st.query_params.to_dict())
    if lessons_page.forward_old_address(arrival):
        return
    # A link to the first demo's whole picture gets no banner, which would push its slider off a phone's screen.
    is_landing = arrival.demo is TOPICS[0].demos[0] and bool(arrival.resumes or arrival.step)
    if is_landing:
        documents.banner()
    else:
        st.empty()  # With the same place on every page, the stage lasts from one to the next.
    st.session_state.stage_session, st.session_state.is_opening = StageSession(visit, arrival), True
    _stage()
    _folded(arrival.demo)
    if arrival.demo in TOPICS[0].demos:
        documents.chapter_map()


def _note_request() -> None:
    st.session_state.request = st.session_state.stage.request


# The timer is not meant to fire. With one, the browser runs the page again whenever it reconnects, which a server that
# has restarted needs. The time is in seconds, because pandas would be loaded to read a text.
@st.fragment(run_every=7 * 24 * 3600)
def _stage() -> None:
    session: StageSession = st.session_state.stage_session
    request = st.session_state.pop("request", None)
    has_closed_dialog = st.session_state.pop("has_closed_dialog", False)
    if st.session_state.pop("is_opening", False):
        message = session.opening
    elif request and request.get("opening") == session.id:
        message = session.reply(request)
        if "commit" in request:
            # The stage has put these very bytes in the address, so this adds no history entry.
            pairs = parse_qsl(request["commit"], keep_blank_values=True)
            st.query_params.from_dict({key: text for key, text in pairs if not key.startswith("embed")})
        if "action" in request:
            _run_action(request["action"], session, request["root"])
    elif request:
        message = session.opening  # The request is from a demo that has since been left.
    elif has_closed_dialog:
        message = session.opening  # The stage ignores this. A new opening would lose a press that is on its way.
    else:
        st.rerun()
    stage_component()(key="stage", data=message, on_request_change=_note_request)


def _run_action(action: str, session: StageSession, root: str) -> None:
    """What the stage's buttons ask of Streamlit. Dialogs are imported late, to keep a cold start short."""
    visit, demo = session.visit, session.demo
    if action == "reopen":
        st.rerun()
    elif action == "table" and demo.need:
        from dashboard.views.table import dialog

        dialog.bring(visit, demo.need)
    else:
        from dashboard.views import share

        {"share": share.share, "export": share.export}[action](visit, demo, session.state, root)


@st.fragment
def _folded(demo: Demo) -> None:
    """Nothing in here runs until it is opened: the typesetter is a large download."""
    derivation = st.expander("The derivation", key="derivation", on_change="rerun")
    if derivation.open:
        derivation.markdown(demo.words.derivation)
    code = st.expander("The code, in NumPy", key="code", on_change="rerun")
    if code.open:
        with code:
            documents.code(demo)
