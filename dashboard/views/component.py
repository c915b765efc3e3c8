"""Registers the stage with Streamlit."""

import json
from pathlib import Path

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from dashboard.markup import math_font
from dashboard.server import static_files


@st.cache_resource(show_spinner=False)
def stage_component() -> ComponentRenderer:
    """Streamlit gets only the small loader. Its addresses are relative, so they hold under any path prefix."""
    files = {
        "scripts": list(static_files.scripts()),
        "font": static_files.font_address(),
        "family": math_font.FAMILY,
    }
    loader = (Path(__file__).parent / "loader.js").read_text("utf-8").replace('"FILES"', json.dumps(files))
    return st.components.v2.component("stage", js=loader, isolate_styles=False)
