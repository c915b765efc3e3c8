"""A full server refuses new files, keeps the tables that it has, and gets its room back when their visits end."""

import sys

from tests.browser.actions import press
from tests.browser.table_actions import (
    as_csv,
    assert_rms,
    bring,
    open_degree,
    own_server,
    points,
    rms,
    wait_until_forgotten,
)

# The table below is 1.9 MB as a file and 0.8 MB in memory. Its upload needs 3.8 MB and the reserve, so only one fits.
SMALL_BUDGET = """
import sys
from dashboard.frames import budget
from streamlit.web.cli import main
budget.READING_FACTOR, budget.TOTAL_BYTES = 0, budget.RESERVE_BYTES + 4_400_000
main(["run", "dashboard/app.py", "--server.disconnectedSessionTTL=1", *sys.argv[1:]])
"""


def test_a_full_server_says_so_and_has_room_again_when_a_tab_closes(new_page):
    table = points(50_000)
    file = {"name": "t.csv", "mimeType": "text/csv", "buffer": as_csv(*table)}
    with own_server((sys.executable, "-c", SMALL_BUDGET)) as (server, network):
        first, second = (open_degree(new_page(), network.url) for _ in range(2))
        table_id = bring(first, table)
        press(second, "Your own data")
        second.set_input_files("input[type=file]", file)
        second.get_by_text("try again shortly").wait_for()

        press(first, "Cubic")
        assert_rms(first, rms(*table, 3))
        first.close()
        wait_until_forgotten(server, table_id)
        second.set_input_files("input[type=file]", file)
        second.get_by_text("Using 50,000 rows").wait_for()
        second.close()
