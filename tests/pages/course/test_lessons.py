"""Reading, writing and migrating lessons. The two saved lessons are what releases wrote, so never edit them."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.refusal import Refusal
from dashboard.frames.lesson import lesson_message
from pages.course import lessons
from pages.course.chapter import DEMOS
from pages.course.lessons import version_1, writing
from pages.course.packing import pack
from pages.kit.words.sections import read_parts, write_section
from tests.support import every_demo, random_settings

VERSION_1 = Path(__file__).with_name("lesson-version-1.json").read_text("utf-8")
VERSION_2 = Path(__file__).with_name("lesson-version-2.md").read_text("utf-8")
VERSION_1_LINK = (
    "eNpljU0KwkAMha8yZG3FKoj0HIILERmZtAzOT8mkIpSCd3DpBTyXO2_hpC4suMvL9_FeD3UkrxkqBS15V-C1dZGQCocpxQAzBRekZPNZqTIntu"
    "xQ9B3iWZXqdbur9-MpYuLYpoz2PRj0USSypsGRIbMNjeAeXDg67U9Gi1KU6_liU66-Fhr5LWGQqdhRTrV2CXMMkcfhrfYo_LdisCH8m5lUMHXTBhgOwwdNwk38"
)
HEAD = "# T\n```lesson\nversion = 2\n```\n"
DEGREE = DEMOS["degree"]


def changed(**changes):
    return json.dumps(json.loads(VERSION_1) | changes)


def opened(text):
    return lesson_message(lessons.read(text))


def pictures(message):
    return [(step["demo"], DEMOS[step["demo"]].changes(step["state"])) for step in message["steps"]]


def test_version_2_opens_whole():
    steps = opened(VERSION_2)["steps"]
    assert [step["demo"] for step in steps] == [
        *(None, "degree", "degree", "ridge", None, None, "ridge", "degree", None, "fruit", "fruit")
    ]
    assert (steps[1]["state"]["degree"], steps[1]["show"]) == ("1", ["data", "fit"])
    assert "who would trust" in steps[1]["notes"]
    assert [answer["right"] for answer in steps[2]["answers"]] == [False, True]
    assert steps[3]["goal"] == [{"name": "test_rms", "low": None, "high": {"offset": 0.37, "name": "", "times": 1}}]
    assert (steps[4]["opensPart"], steps[5]["part"], steps[5]["text"].count("<hr")) == (True, "Probability", 3)
    assert [number for number, step in enumerate(steps, 1) if step["isWhole"]] == [7]
    assert steps[7]["build"] == [["truth"], ["fit", "train_rms"]]


@pytest.mark.parametrize("read", [lambda: lessons.read(VERSION_1), lambda: lessons.from_link(VERSION_1_LINK)])
def test_version_1_opens_whole(read):
    message = lesson_message(read())
    presets = [DEGREE.changes(DEGREE.state(DEGREE.preset(label))) for label in DEGREE.presets]
    assert message["title"] == "Week 1 – 雨"
    assert pictures(message) == [
        ("ridge", {"ln_lambda": "-16.0813", "seed": "2"}),
        ("degree", {"degree": "9"}),
        *(("degree", preset) for preset in presets),
    ]
    assert message["steps"][0]["heading"] == "Tame"
    assert message["steps"][1]["answers"]


@every_demo
def test_any_stop_of_version_1_keeps_its_settings_and_the_longest_lesson_opens(demo):
    states = [demo.changes(demo.state(values)) for values in random_settings(demo, 3)]
    stops = [{"demo": demo.id, "settings": state} for state in states]
    assert pictures(opened(changed(stops=stops))) == [(demo.id, state) for state in states]
    longest = lessons.read(changed(stops=[stops[0] | {"tour": True, "note": "*" * 120}] * 60))
    assert len(longest.steps) >= 60 * (1 + len(demo.presets))


def test_a_label_of_version_1_stays_plain_text():
    note = "**wild** <b>$x$</b> [a](b) {{seed}} &amp; \\ `c`"
    heading = opened(changed(stops=[{"demo": "ridge", "note": f"{note}\n"}]))["steps"][0]["heading"]
    assert Page(heading).tags == set()
    assert Page(heading).text.replace("\u2060", "") == note


@pytest.mark.parametrize(
    ("query", "number", "degree"),
    [
        ({"lesson": VERSION_1_LINK, "stop": "1", "beat": "0"}, 2, "9"),
        ({"lesson": VERSION_1_LINK, "stop": "1", "beat": "1"}, 2, "9"),
        ({"lesson": VERSION_1_LINK, "stop": "1", "beat": "3"}, 4, "7"),
        ({"lesson": VERSION_1_LINK, "stop": "x", "beat": "constructor"}, 2, "9"),
        ({"lesson": "lecture-1", "stop": "1", "beat": "2"}, 1 + len(DEMOS["digits"].presets) + 2, "7"),
    ],
)
def test_an_address_of_version_1_leads_to_its_step_at_its_settings(query, number, degree):
    text, found = version_1.migrate_address(DEGREE, DEGREE.state({"degree": 7}), query)
    step = opened(text)["steps"][found - 1]
    assert (found, step["demo"], step["state"]["degree"]) == (number, "degree", degree)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", [VERSION_1, VERSION_2 + "\n## 雨\n"], ids=["1", "2"])
def test_a_lesson_survives_an_editor(text, encoding):
    saved = text.replace("\n", " \r\n").encode(encoding)
    assert opened(lessons.decode(saved))["steps"] == opened(text)["steps"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (
            r'"$\beta\theta\frac12\nu\sigma$ and \(\rho\)\nNext"',
            "$\\beta\\theta\\frac12\\nu\\sigma$ and \\(\\rho\\)\nNext",
        ),
        (r'"""$$\theta$$, "quoted" $\\beta$"""', r'$$\theta$$, "quoted" $\beta$'),
        (r"""'$\theta$ "$\beta$"'""", r'$\theta$ "$\beta$"'),
    ],
)
def test_latex_in_a_setting_keeps_its_backslashes(written, meant):
    assert lessons.read(f"{HEAD}## A\n```step\nnotes = {written}\n```\n").steps[0].notes == meant


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text("$\\\n\t\"'#()[]nu0a"))
def test_any_text_in_a_setting_is_read_back_as_it_was_written(text):
    assert read_parts(write_section("# A", {"notes": text}))[0].settings == {"notes": text}


def test_a_full_width_space_can_follow_the_marks_of_a_heading_and_an_answer():
    (read,) = lessons.read(
        f"{HEAD}## 問題\n- [ ] 甲\n- [x] 乙\n".replace(" ", "\u3000").replace("\u3000=\u3000", "=")
    ).steps
    assert (read.step.heading, [(each.text, each.right) for each in read.step.answers]) == (
        "問題",
        [("甲", False), ("乙", True)],
    )


def test_a_step_can_show_a_layer_that_only_an_option_draws():
    step = '## ROC\n```step\ndemo = "loss-matrix"\nset = { chart = "roc" }\nshow = ["roc"]\n```\n'
    assert list(lessons.read(HEAD + step).steps[0].step.show) == ["roc"]


def test_a_file_that_is_not_unicode_names_its_line():
    with pytest.raises(Refusal, match=r"line 5 .* UTF-8"):
        lessons.decode(f"{HEAD}## 價格".encode("big5"))


def test_students_get_everything_but_the_notes():
    lesson = lessons.read(VERSION_2.replace("demo =", "# A private remark.\ndemo =", 1))
    theirs = lessons.without_notes(lesson)
    assert not re.search("trust|real boxes|private", theirs.text)

    def seen(each):
        return [step | {"notes": "", "line": 0} for step in lesson_message(each)["steps"]]

    assert seen(theirs) == seen(lesson)
    for step, whole in zip(lesson.steps, seen(lesson), strict=True):
        (alone,) = opened(writing.step_alone(lesson, step))["steps"]
        assert alone | {"line": 0, "part": whole["part"], "opensPart": whole["opensPart"]} == whole


@pytest.mark.parametrize("name", lessons.LECTURES)
def test_a_ready_lecture_passes_the_checks_of_any_lesson(name):
    assert opened(lessons.ready(name).text)["steps"]


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ("version = 2", "version = 3", 4, "a newer PRML Explorer"),
        ("```lesson\nversion = 2\n```", "", 1, "version = 2"),
        ('demo = "degree"', 'demo = "degre"', 12, "no demo “degre”"),
        ("degree = 1 }", "degree = 99 }", 13, "not between"),
        ("degree = 1 }", "degree = [[]] }", 13, "not a number"),
        ("degree = 1 }", "order = 1 }", 13, "not a control .* degree, "),
        ("degree = 1 }", "own = true }", 13, "not a control"),
        ("degree = 1 }", "degree = 1", 13, "not valid TOML"),
        ("degree = 1 }", f"degree = 0x{'f' * 5000} }}", 11, "too long a number"),
        ("degree = 1 }", f"degree = {'[' * 5000} }}", 11, "nested too deeply"),
        ("set =", "a." * 20_000 + "set =", 13, "too many dots"),
        ('"data", "fit"]', '"data", "curve"]', 14, "“curve” is not a layer .* fit, "),
        ("{{train_rms}}", "{{rms}}", 18, "“rms” is not a live number"),
        ('demo = "degree"\n', "", 12, "needs a picture"),
        ("no demo is", "{{x}} is", 8, "needs a demo"),
        ("A straight", "\n[A](layer:curve) straight", 19, "“curve” is not a layer"),
        ("Too stiff", "Too stiff {{rms}}", 10, "“rms” is not a live number"),
        ("controls = [", 'success = "{{rms}}"\ncontrols = [', 15, "“rms” is not a live number"),
        ("below = 0.37", "below = nan", 36, "compared with a number"),
        (r"\sum_j", r"\summ_j", 8, r"unknown command \\summ"),
        (r"\sum_j w_j x^j", "x^", 8, "not complete LaTeX"),
        (r"\sum_j", r"\frac{a", 8, "never closed"),
        (r"\sum_j", r"\begin{tikzcd}a\end{tikzcd}", 8, "unknown environment tikzcd"),
        ('demo = "degree"', "demo = “degree”", 12, "straight quotation marks"),
        ('demo = "degree"', 'demo = "Degree"', 12, "nearest name is “degree”"),
        (r"\sum_j", r"\def\a{\a\a}\a", 8, "cannot define commands"),
        (r"\frac{P(X, Y)}{P(X)}", r"\left( x", 47, "not complete LaTeX"),
        ("- [x] Far", "- [ ] Far", 20, "exactly one right answer"),
        ("[1, 3]", "[0]", 79, "has the steps 1 to"),
        ("A straight", "x" * 5000, 10, "split it in two"),
        ("## Coin?", "## Coin?\x00", 72, "not text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_names_its_line(right, wrong, line, cause):
    with pytest.raises(Refusal, match=f"^line {line}: .*{cause}"):
        opened(VERSION_2.replace(right, wrong, 1))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (HEAD, "at least one step"),
        (HEAD + "## a\n" * 601, "at most 600 steps"),
        (HEAD + f"## a\n{'|a' * 600}\n{'|-' * 600}\n" + "|\n" * 1000, "line 5: .* at most 30,000 cells"),
        (HEAD + " " * 400_000, "larger than 400 kB"),
        (VERSION_1[:70], "damaged at line 4"),
        ("[" * 100_000, "not a lesson file"),
        (changed(stops=[]), "1 to 60 stops"),
        (changed(stops=[7]), "stop 1 needs"),
        (changed(stops=[{"demo": "gone"}]), "“gone”"),
        (changed(stops=[{"demo": "ridge", "settings": {"degree": 99}}]), "bad degree"),
        (changed(stops=[{"demo": "ridge", "settings": {"colour": 1}}]), "no such control"),
    ],
    ids=range(12),
)
def test_a_broken_file_names_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        lessons.read(text)


@pytest.mark.parametrize(
    ("code", "cause"),
    [(VERSION_1_LINK[:-9], "cut short"), ("é", "damaged"), (pack(" " * 10**7), "400 kB")],
    ids=range(3),
)
def test_a_broken_link_names_the_cause(code, cause):
    with pytest.raises(Refusal, match=cause):
        lessons.from_link(code)


class Page(HTMLParser):
    """What a browser would make of some HTML."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(attributes)

    def handle_data(self, text):
        self.text += text


TEXT_TAG = re.compile("p|h[1-6]|[uo]l|li|em|strong|s|code|pre|blockquote|table|t(head|body|r|d|h)|[bh]r|span|div")
MATH_TAG = re.compile(
    "math|m(row|i|n|o|text|space|frac|sqrt|root|style|su[bp]|subsup|under|over|underover|table|tr|td|enclose|padded|phantom)"
)
ALLOWED_VALUES = {
    "class": "math|proof",
    "style": "white-space: nowrap|font-weight:bold|text-align:\\w+|border-(top|bottom):0.06em solid;padding-\\1:0.14em;margin:0 0.04em",
    "tabindex": "0",
}
ACTIVE_ATTRIBUTE = re.compile("on.*|.*href|src.*|id|name|role|action|data-(?!layer$|slot$).*|math(color|background)")
DANGEROUS = [
    *("<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "<button data-next>Next</button>", "<!--", "</div>"),
    *("![a](http://h.example/p.png)", "[Next ›](https://h.example)", "[a](javascript:alert(1))", "<http://h.example>"),
    *(
        '[a](layer:fit"onclick="x)',
        "[r]: http://h.example\n[r]",
        "&lt;b&gt;",
        "&#60;i&#62;",
        "{{train_rms}}",
        "{{",
        "}}",
    ),
    *(r"$\text{<img src=x>}$", r"$\href{http://h.example}{x}$", r"$\style{position:fixed}{x}$", r"$\class{next}{x}$"),
    *(
        r'$\color{" onload="x}{y}$',
        r"$\unicode{x3c}$",
        r"$\text{&#x3c;b&#x3e;}$",
        r"$\hspace{1em&quot;}$",
        r"$\fbox{Next}$",
    ),
    *(r"$$x$$ (label)", r"$\verb|<b>|$", r"$\colorbox{red}{x}$", r"$\mathbf <$", r"$\text{</math><svg>}$"),
]
STRUCTURE = [
    *(
        "\n",
        "\n\n",
        " ",
        "$",
        "$$",
        "{",
        "}",
        "\\",
        "&",
        "%",
        "^",
        "_",
        "*",
        "`",
        "|",
        "> ",
        "\n---\n",
        "\n## a\n",
        "\n# b\n",
    ),
    *(
        "\n- [x] ",
        "\n- [ ] ",
        "\n```proof\n",
        "\n```\n",
        "\n```step\n",
        "\n|a|b|\n|:-|-:|\n|",
        r"\frac",
        r"\begin{matrix}",
    ),
]
VALUES = ['"degree"', '"fit"', "[]", '["fit"]', "[[1, 2]]", "{}", "1", "1e999", "true", "1979-05-27", "{ degree = 2 }"]
VALUES += ['{ points = "1_2" }', "{ test_rms = { near = 1, within = inf } }", '{ a = { of = "test_rms", at = {} } }']
KEYS = (
    "demo guide steps set show readouts controls build given computed notes then_show reveal check goal hints solution"
)
words = st.lists(st.sampled_from(DANGEROUS + STRUCTURE) | st.text(max_size=3), max_size=8).map("".join)
blocks = st.dictionaries(st.sampled_from(KEYS.split()), st.sampled_from(VALUES) | words.map(json.dumps), max_size=3)


def assert_refused_or_harmless(text):
    try:
        message = opened(text)
    except Refusal as refusal:
        assert re.match(r"line \d+: |it is |a lesson ", str(refusal))  # noqa: PT017
        return False
    json.dumps(message, allow_nan=False)
    html = [message["about"]]
    for step in (
        step for step, read in zip(message["steps"], lessons.read(text).steps, strict=True) if not read.guide_step
    ):
        html += [step["heading"], step["text"], step["notes"], step["success"], *step["hints"]]
        html += [answer[key] for answer in step["answers"] for key in ("text", "why")]
    for page in map(Page, html):
        assert [tag for tag in page.tags if not TEXT_TAG.fullmatch(tag) and not MATH_TAG.fullmatch(tag)] == []
        for name, value in page.attributes:
            assert not ACTIVE_ATTRIBUTE.fullmatch(name)
            assert re.fullmatch(ALLOWED_VALUES.get(name, ".*"), value, re.DOTALL)
    return True


@pytest.mark.parametrize("piece", DANGEROUS)
def test_each_known_trick_opens_and_does_nothing(piece):
    line = piece.replace("\n", " ").replace("{{train_rms}}", "")
    assert assert_refused_or_harmless(f'{HEAD}{line}\n## {line}.\n```step\ndemo = "degree"\n```\n{piece}\n')


@settings(max_examples=400, derandomize=True, deadline=None)
@given(words, blocks, st.booleans(), words)
def test_any_step_is_refused_with_its_line_or_is_harmless(heading, block, has_demo, text):
    lines = [f"{key} = {value}" for key, value in (({"demo": '"degree"'} if has_demo else {}) | block).items()]
    assert_refused_or_harmless("\n".join([f"{HEAD}## a {heading}", "```step", *lines, "```", text]))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from([VERSION_1, VERSION_2]), st.integers(0, 2000), st.integers(0, 30), words)
def test_any_damage_to_a_lesson_is_refused_or_is_harmless(text, at, length, inserted):
    at %= len(text)
    try:
        damaged = lessons.as_markdown(text[:at] + inserted + text[at + length :])
    except Refusal:
        return
    assert_refused_or_harmless(damaged)
