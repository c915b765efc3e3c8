"""Registers the stage with Streamlit."""

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from dashboard.server import static_files


@st.cache_resource(show_spinner=False)
def stage_component() -> ComponentRenderer:
    """Streamlit gets only the small loader."""
    return st.components.v2.component("stage", js=static_files.loader(), isolate_styles=False)
