from xml.etree.ElementTree import fromstring

from dashboard.markup import mathml


def test_marks_over_letters_and_norms_leave_nothing_to_a_browsers_own_taste():
    math = fromstring(mathml.whole(r"\bar y + \hat y + \|w\|^2 + \lVert w\rVert"))
    bar, hat = math.iter("mover")
    assert (bar.attrib, bar[1].text, hat.attrib, hat[1].get("stretchy")) == ({}, "−", {}, "false")
    assert [(node.get("lspace"), node.get("rspace")) for node in math.iter("mo") if node.text == "‖"] == [
        ("0", "0")
    ] * 4


def operators(tex, text, **options):
    return [node.attrib for node in fromstring(mathml.whole(tex, **options)).iter("mo") if node.text == text]


def test_a_minus_is_a_sign_only_where_nothing_stands_to_subtract_from():
    minuses = operators(r"-a - b \ge -\mathbb E[-x] - \max_w -c", "−")
    assert [each.get("form") for each in minuses] == ["prefix", None, "prefix", "prefix", None, "prefix"]
    assert "prefix" not in mathml.pieces(r"a \allowbreak - b")[1]


def test_operators_are_spaced_as_in_tex():
    assert operators(r"a = \sum_{n=1}^N b", "=") == [{}, {"lspace": "0", "rspace": "0"}]
    assert [each["rspace"] for each in operators(r"\log(x) + \log x", "log")] == ["0", "0.17em"]
    assert operators(r"X \sim p", "∼") == [{}]


def test_what_is_minimised_over_stands_underneath_only_in_a_displayed_formula():
    assert "<munder>" in mathml.whole(r"\arg\min_w E")
    assert "<munder>" not in mathml.whole(r"\arg\min_w E", display=False)


def test_a_long_bar_is_a_border_of_all_that_it_marks():
    math = fromstring(mathml.whole(r"\overline{x + y} - \underline{ab}"))
    bars = [(row.get("style").partition(":")[0], "".join(row.itertext())) for row in math.iterfind(".//*[@style]")]
    assert bars == [("border-top", "x+y"), ("border-bottom", "ab")]
