"""The HTML of a demo's NumPy code."""

import re
from html import unescape

from dashboard.markup.snippet import OWN_DATA, snippet
from tests.support import every_demo


@every_demo
def test_the_listing_is_the_source_and_only_true_numbers_are_promised(demo):
    html, code = snippet(demo), demo.words.code
    listing = re.search(r"<pre>(.*)</pre>", html, re.DOTALL)[1]
    assert unescape(re.sub(r"<[^>]+>", "", listing)) == f"{code.source}\n"
    assert (OWN_DATA in html, "<table>" in html) == (bool(code.stand_ins), not code.stand_ins)
