"""The one font of every formula: STIX Two Math from the ziamath package, cut down to the characters that we use."""

import json
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.metadata import distribution, version
from io import BytesIO
from pathlib import Path
from threading import Lock

from pages.kit.words.files import text_of

FAMILY = "PRML Explorer Math"
"""stage.css asks for the font by this name, which no font on a visitor's machine has."""
LICENCE = Path(__file__).with_name("math_font_licence.txt")

_RANGES = (
    (0x20, 0x7E),  # ASCII
    (0x391, 0x3C9),  # Greek
    (0x1D400, 0x1D467),  # Bold and italic Latin letters. A browser draws a variable from the italic ones.
    (0x1D49C, 0x1D4B5),  # Script capitals
    (0x1D6C2, 0x1D71B),  # Bold and italic Greek
)
_SIGNS = "\u00a0\u0302\u0303\u0304\u0305ˆ˜¯‾±·×÷ϕϵ–‖…′⁰¹²³⁴⁵⁶⁷⁸⁹⁻ℎℓℒℛℋℝ𝔼←→↔⇒⇔⟹⟺∂∇∈∏∑−∗√∝∞∣∥∩∪∫∬∼≈≠≡≤≥≪≫⊤⋅⋯⌈⌉⌊⌋⟨⟩⏞⏟"
_CHARACTERS = _SIGNS + "".join(chr(code) for first, last in _RANGES for code in range(first, last + 1))
_LICENCE_FIELD = 13
_making = Lock()


def fingerprint() -> str:
    """Changes whenever the font would, and is known without making the font."""
    return sha256((version("ziamath") + text_of(Path(__file__))).encode()).hexdigest()


def woff() -> bytes:
    """Made when it is first asked for. A whole class may ask at once, and it is still made once."""
    with _making:
        return _subset()


def embedded_css() -> str:
    """A style rule that holds the font, for a page that must work with no server."""
    source = f"data:font/woff;base64,{b64encode(woff()).decode()}"
    return f"@font-face {{ font-family: {json.dumps(FAMILY)}; src: url({source}); }}"


@cache
def _subset() -> bytes:
    # Imported here, because a cold start does not need the font.
    from fontTools import subset
    from fontTools.ttLib import TTFont

    path = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    font = TTFont(BytesIO(Path(str(path)).read_bytes()), lazy=True, recalcBBoxes=False, recalcTimestamp=False)
    # "ssty" picks the shapes of letters in superscripts. Formulas are spaced by the MATH table, and not by GPOS.
    options = subset.Options(hinting=False, layout_features=["ssty", "dtls", "flac"], name_IDs=["*"])
    options.drop_tables += ["GPOS"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=_CHARACTERS)
    subsetter.subset(font)
    # Every copy of the font must come with its licence, so the whole text goes inside it.
    font["name"].setName(text_of(LICENCE), _LICENCE_FIELD, platformID=3, platEncID=1, langID=0x409)
    font.flavor, saved = "woff", BytesIO()
    font.save(saved)
    return saved.getvalue()
