from xml.etree.ElementTree import fromstring

from dashboard.markup import mathml


def test_marks_over_letters_and_norms_leave_nothing_to_a_browsers_own_taste():
    math = fromstring(mathml.whole(r"\bar y + \hat y + \|w\|^2 + \lVert w\rVert"))
    bar, hat = math.iter("mover")
    assert (bar.attrib, bar[1].text, hat.attrib, hat[1].get("stretchy")) == ({}, "−", {}, "false")
    assert [(node.get("lspace"), node.get("rspace")) for node in math.iter("mo") if node.text == "‖"] == [
        ("0", "0")
    ] * 4
