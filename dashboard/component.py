"""Registers the stage with Streamlit, and serves its scripts compressed."""

import gzip
import hashlib
import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.components.v2.types import ComponentRenderer

from dashboard import assets

FOLDER = TemporaryDirectory(prefix="prml-explorer-")


@cache
def compressed_scripts() -> list[str]:
    """Their names in the folder, in the order that they must run."""
    names = []
    for script in (assets.plotly_script(), assets.stage_script()):
        names.append(f"{hashlib.sha256(script).hexdigest()[:16]}.gz")
        Path(FOLDER.name, names[-1]).write_bytes(gzip.compress(script, compresslevel=6))
    return names


@st.cache_resource(show_spinner=False)
def stage_component() -> ComponentRenderer:
    """Streamlit would compress Plotly.js again for every visitor, so it gets files that already are.

    Only the older component API serves a folder of our choosing. Nothing else of it is used.
    """
    served = declare_component("scripts", path=FOLDER.name)
    addresses = [f"component/{served.name}/{name}" for name in compressed_scripts()]
    loader = (assets.HERE / "loader.js").read_text("utf-8").replace('["ADDRESSES"]', json.dumps(addresses))
    return st.components.v2.component("stage", js=loader, isolate_styles=False)
