"""Settings of the whole process, for many small requests on one core."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from streamlit.runtime import runtime

COLLECT_AFTER = 10_000


@contextmanager
def starting() -> Iterator[None]:
    """Wraps the app's imports. After the first run it does nothing."""
    if gc.get_threshold()[0] == COLLECT_AFTER:
        yield
        return
    # What is loaded now stays for good, so no collection needs to walk it, now or later.
    gc.set_threshold(0)
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(COLLECT_AFTER)
    # The thread that sends replies waits this long for its turn while another one computes.
    sys.setswitchinterval(0.002)
    # Streamlit holds messages for 5 ms so that placeholders do not flash. There are none here, and a drag feels it.
    vars(runtime)["MESSAGE_FLUSH_INTERVAL_SECS"] = 0.001
