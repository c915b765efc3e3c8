"""A cold start: the demos load while the first visitor's browser is still loading Streamlit."""

import asyncio
import gc
import sys
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache
from threading import Event, Lock, Thread

import streamlit as st
from streamlit.web.server import server_util

from dashboard.classes import routes as class_routes
from dashboard.server import cleanup, release

_loading = Lock()


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    release.read_every_file()
    cleanup.use_one_heap()
    class_routes.answer_all_when_stopped()
    cleaning = asyncio.create_task(cleanup.keep_clean())
    stop = Event()
    Thread(target=_load_and_warm_up, args=(stop,), daemon=True).start()
    if not st.get_option("server.headless"):  # Streamlit does this itself only for a plain script.
        address = server_util.get_display_address(st.get_option("server.address") or "localhost")
        Thread(target=webbrowser.open, args=(server_util.get_url(address),), daemon=True).start()
    yield
    stop.set()
    cleaning.cancel()


def _load_and_warm_up(stop: Event) -> None:
    loaded_shell()
    release.import_every_module()
    from dashboard.frames import warm_up  # It needs the demos, which have only now been loaded.

    warm_up.run(stop)
    cleanup.return_free_memory()


def loaded_shell() -> Callable[[], None]:
    """What runs a page. A visitor who comes while it loads waits here."""
    with _loading:
        return _load()


@cache
def _load() -> Callable[[], None]:
    # The thread that sends replies waits this long for its turn while another one computes.
    sys.setswitchinterval(0.002)
    # What is loaded now stays for good, so no collection needs to walk it, now or later.
    gc.set_threshold(0)
    try:
        from dashboard.views import shell
    finally:
        gc.freeze()
        gc.set_threshold(10_000)
    return shell.run
