"""Practice and the mock exam. The stage's practice_page.js shows both, and Streamlit has no part in their addresses."""

import time

from dashboard.frames import protocol, schema
from dashboard.views.component import stage_component


def show() -> None:
    """Each run sends a new message, so that the page learns when the menu has changed the address."""
    message: schema.PracticePage = {"practiceRun": time.time()}
    stage_component()(key="practice", data=protocol.message(message, []))
