"""Registers the stage with Streamlit, and serves its scripts compressed."""

import atexit
import gzip
import hashlib
import json
import shutil
import tempfile
from pathlib import Path

import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.components.v2.types import ComponentRenderer

from dashboard import assets


@st.cache_resource(show_spinner=False)
def stage_component() -> ComponentRenderer:
    """Streamlit would compress Plotly.js again for every visitor, so it gets files that already are.

    Only the older component API serves a folder of our choosing. Nothing else of it is used.
    """
    folder = Path(tempfile.mkdtemp(prefix="prml-explorer-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    served = declare_component("scripts", path=folder)
    addresses = []
    for script in (assets.plotly_script(), assets.stage_script()):
        name = f"{hashlib.sha256(script).hexdigest()[:16]}.gz"
        (folder / name).write_bytes(gzip.compress(script, compresslevel=6))
        addresses.append(f"component/{served.name}/{name}")
    loader = (assets.HERE / "loader.js").read_text("utf-8").replace('["ADDRESSES"]', json.dumps(addresses))
    return st.components.v2.component("stage", js=loader, isolate_styles=False)
