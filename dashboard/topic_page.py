"""A topic's page: the row of demos, the stage, and what is folded under it."""

from urllib.parse import parse_qsl

import streamlit as st

from dashboard import addresses, conversation
from dashboard.component import stage_component
from dashboard.session import current_visit
from dashboard.source import core_source
from dashboard.visit import Arrival
from pages.kit import Demo, Topic


def show(topic: Topic) -> None:
    arrival = current_visit().arrive(topic, st.query_params.to_dict())
    presenting = addresses.is_presenting(st.query_params)
    # The container is there even when empty, so that the stage keeps its place and is not rebuilt.
    with st.container():
        if not presenting:
            _row_of_demos(topic, arrival.demo)
    st.session_state.arrival = arrival
    _stage(arrival.demo)
    if not presenting:
        _folded(arrival.demo)


def _row_of_demos(topic: Topic, demo: Demo) -> None:
    key = f"demo-of-{topic.id}"
    st.session_state[key] = demo.id  # The address outranks the widget.
    names = {each.id: each.name for each in topic.demos}
    st.pills(
        f"Demos of {topic.title}",
        list(names),
        format_func=names.__getitem__,
        required=True,
        key=key,
        on_change=lambda: st.query_params.from_dict({addresses.RESUME: st.session_state[key]}),
        label_visibility="collapsed",
        wrap=False,
    )


def _note_request() -> None:
    st.session_state.request = st.session_state.stage.request


@st.fragment
def _stage(demo: Demo) -> None:
    visit = current_visit()
    arrival: Arrival | None = st.session_state.pop("arrival", None)
    request = st.session_state.pop("request", None)
    if arrival:
        message = conversation.opening(visit, arrival)
    elif request and request.get("opening") == visit.opening:
        message = conversation.reply(visit, demo, request)
        if "commit" in request:
            # The stage has put these very bytes in the address, so this adds no history entry.
            pairs = parse_qsl(request["commit"], keep_blank_values=True)
            st.query_params.from_dict({key: text for key, text in pairs if not key.startswith("embed")})
        if request.get("act") == "reopen":
            st.rerun()
    else:
        st.rerun()
    stage_component()(key="stage", data=message, on_request_change=_note_request)


@st.fragment
def _folded(demo: Demo) -> None:
    """Nothing in here runs until it is opened: the typesetter and the highlighter are large downloads."""
    derivation = st.expander("The derivation", key="derivation", on_change="rerun")
    if derivation.open:
        derivation.markdown(demo.derivation)
    code = st.expander("The code that drew it", key="code", on_change="rerun")
    if code.open:
        for file, source in core_source(demo).items():
            code.caption(file)
            code.code(source)
