"""What we serve from other packages: Plotly's bundle and the maths font."""

import html
import re
import subprocess
import sys
import unicodedata
from importlib.resources import files
from io import BytesIO

from fontTools.ttLib import TTFont

from bench.harness import ROOT
from dashboard.markup import math_font, mathml
from dashboard.markup.formula_sheet import formula_sheet
from dashboard.markup.glossary import glossary_page
from dashboard.markup.prose import prose
from dashboard.server import assets
from pages.course import lessons, practice
from pages.course.chapter import DEMOS, TOPICS


def undefined_names(script, folder):
    (folder / "script.js").write_bytes(script)
    command = [sys.executable, "-m", "deno", "lint", "--no-config", "--rules-tags=", "--rules-include=no-undef"]
    result = subprocess.run(
        [*command, "--compact", "script.js"], cwd=folder, capture_output=True, text=True, check=False
    )
    return set(re.findall(r"(\S+) is not defined", result.stderr))


def test_plotlys_bundle_loses_most_of_its_size_and_no_name_that_the_rest_uses(tmp_path):
    installed, served = files("plotly").joinpath("package_data/plotly.min.js").read_bytes(), assets.plotly_script()
    assert len(served) < len(installed) / 3
    assert installed[:2000] in served[:4000]  # The two ends hold the licences.
    assert served[-1500:] == installed[-1500:]
    missing = undefined_names(served, tmp_path)
    assert "document" in missing
    assert missing <= undefined_names(installed, tmp_path)


def test_the_font_is_small_and_carries_its_licence():
    font = TTFont(BytesIO(math_font.woff()))
    assert len(math_font.woff()) < 150_000
    assert "The STIX Fonts Project Authors" in font["name"].getDebugName(0)
    assert "SIL OPEN FONT LICENSE Version 1.1" in font["name"].getDebugName(13)
    assert font["name"].getDebugName(13).strip().endswith("OTHER DEALINGS IN THE FONT SOFTWARE.")


def test_the_font_has_every_character_of_every_formula():
    pages = [formula_sheet(), glossary_page(), *(prose(topic.summary) for topic in TOPICS)]
    pages += [prose(step.prose) for demo in DEMOS.values() for step in demo.words.steps]
    pages += [
        piece for demo in DEMOS.values() for formula in demo.words.formulas for piece in mathml.pieces(formula.numbers)
    ]
    pages += [prose(each.step.prose) for name in lessons.LECTURES for each in lessons.ready(name).steps]
    pages += [prose(demo.words.derivation) for demo in DEMOS.values()]
    pages += [prose(f"{e.prompt} {e.solution}") for topic in TOPICS for e in practice.problem_set(topic, 1)]
    formulas = "".join(re.findall("<math.*?</math>", "".join(pages), re.DOTALL))
    used = set(html.unescape(re.sub("<[^>]+>", "", formulas)))
    # A browser draws a lone letter with its italic form, which is another character.
    letters = set(html.unescape("".join(re.findall(r"<mi>(\w|&#x\w+;)</mi>", formulas))))
    plain = {unicodedata.normalize("NFKC", letter) for letter in letters}
    italics = map(chr, [*range(0x1D434, 0x1D468), 0x210E, *range(0x1D6E2, 0x1D71C)])
    used |= {italic for italic in italics if unicodedata.normalize("NFKC", italic) in plain}
    assert {"∑", "𝑥", "𝜆", "ℎ"} <= used
    assert not used - set(map(chr, TTFont(BytesIO(math_font.woff())).getBestCmap()))


def test_a_cold_start_does_not_make_the_font():
    code = "import sys; from dashboard import startup; from dashboard.server import static_files; "
    code += "startup.loaded_shell(); static_files.font_address(); "
    code += "print({'fontTools', 'ziamath'} & set(sys.modules))"
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True)
    assert result.stdout.strip() == "set()"
