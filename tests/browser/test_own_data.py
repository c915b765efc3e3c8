"""Bringing a table: by upload, by paste and by link."""

import io

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

from bench.harness import settle
from core.data.columns import Column
from pages.course.chapter import DEMOS
from tests.browser.actions import (
    assert_becomes,
    assert_shows,
    centre,
    choose_demo,
    drag,
    go_to,
    press,
    query,
    shared_link,
    shown,
)
from tests.browser.table_actions import assert_rms, choose, own_server, rms

YEAR, RAIN = np.arange(2015.0, 2021), np.array([12.5, 13.25, 15, 14.75, 17.5, 21.25])
SEMICOLONS = (
    "Jahr;Regenhöhe\r\n" + "".join(f"{y:.0f};{r}\r\n".replace(".", ",") for y, r in zip(YEAR, RAIN, strict=True))
).encode("cp1252")
LINE_RMS = rms(YEAR, RAIN)

_rng = np.random.default_rng(0)
KIND = np.arange(60) % 2
A, B = (np.round(offset + 2 * KIND + _rng.standard_normal(60), 3) for offset in (10, 500))
ROWS = [
    ["<b>a</b>", "=b $x$", "kind"],
    *([a, b, ["NA", "<i>z</i>"][k]] for a, b, k in zip(A.tolist(), B.tolist(), KIND, strict=True)),
]
COLUMNS = {"a": Column("<b>a</b>", A), "b": Column("=b $x$", B), "kind": Column("kind", 1.0 - KIND, ("<i>z</i>", "NA"))}


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    book.active["B1"].data_type = "s"
    book.save(file)
    return file.getvalue()


def upload(page, data, name="table.csv"):
    press(page, "Your own data")
    page.set_input_files("input[type=file]", {"name": name, "mimeType": "application/octet-stream", "buffer": data})


def paste(page, text):
    press(page, "Your own data")
    page.get_by_label("Or paste cells").fill(text)
    page.get_by_role("button", name="Read the cells").click()


def use(page):
    page.get_by_role("button", name="Use these columns").click()
    page.get_by_role("dialog").wait_for(state="detached")
    page.locator(".table-note").wait_for()
    settle(page)


@pytest.mark.parametrize("how", ["upload", "paste"])
@pytest.mark.parametrize(
    ("demo", "columns"),
    [("ridge", "a b"), ("classifiers", "a b kind"), ("inverse-cdf", "b"), ("mutual-information", "a kind")],
)
def test_each_kind_of_demo_runs_on_a_table(visit, demo, columns, how):
    page = visit(demo)
    if how == "upload":
        upload(page, workbook(), "table.xlsx")
    else:
        paste(page, "\n".join("\t".join(map(str, row)) for row in ROWS))
    use(page)
    own = tuple(COLUMNS[name] for name in columns.split())
    assert_shows(page, DEMOS[demo], own)
    expect(page.locator(".stage")).to_contain_text(own[0].name)
    expect(page.locator(".stage :is(b, i):text-is('a'), .stage :is(b, i):text-is('z')")).to_have_count(0)
    page.press(".lead input[type=range]", "End")
    assert_shows(page, DEMOS[demo], own, **{DEMOS[demo].lead: DEMOS[demo].sliders[DEMOS[demo].lead].high})


def test_a_table_follows_the_visitor_and_a_failed_upload_leaves_it_in_place(visit):
    page = visit("degree", "&degree=1")
    upload(page, SEMICOLONS + b"2021;\r\n2022;NA\r\n")
    use(page)
    assert_rms(page, LINE_RMS)
    expect(page.locator(".chart")).to_contain_text("Regenhöhe")
    expect(page.locator(".table-note")).to_contain_text("2 rows were left out for a missing value: data rows 7, 8.")

    upload(page, b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "**photo**.png")
    page.get_by_text("Could not read **photo**.png").wait_for()
    page.keyboard.press("Escape")
    page.get_by_role("dialog").wait_for(state="detached")
    press(page, "Cubic")
    assert_rms(page, rms(YEAR, RAIN, 3))
    press(page, "Line")
    assert_rms(page, LINE_RMS)

    go_to(page, "Bayesian fitting")
    expect(page.locator(".chart")).to_contain_text("Regenhöhe")
    go_to(page, "Decisions")
    choose_demo(page, "classifiers")
    expect(page.locator(".notice")).to_contain_text("cannot use your table")
    go_to(page, "Curve fitting")
    assert_becomes(lambda: query(page), {"demo": "degree", "degree": "1", "own": "1"})
    page.reload()
    settle(page)
    assert_rms(page, LINE_RMS)


def test_a_constant_column_gets_a_sentence(visit):
    page = visit("degree")
    paste(page, "x,t\n" + "".join(f"{i},4\n" for i in range(8)))
    page.get_by_text("same value").wait_for()
    expect(page.get_by_role("button", name="Use these columns")).to_have_count(0)


def test_a_question_and_a_suspect_are_settled_in_the_dialog(visit):
    page = visit("degree", "&degree=0", "phone")
    prices = ["1,250", "1,500", "-999", "2,250", "2,500", "3,750"]
    upload(page, ("year,price\n" + "".join(f'{2010 + i},"{price}"\n' for i, price in enumerate(prices))).encode())
    page.get_by_text("Answer the question above").wait_for()
    page.get_by_text("1.25 and 1.5").click()
    page.get_by_role("button", name="Treat as missing").click()
    page.get_by_text("Using 5 rows").wait_for()
    use(page)
    assert_rms(page, np.std([1.25, 1.5, 2.25, 2.5, 3.75]))


@pytest.mark.parametrize("locale", ["zh-TW", "en-GB"])
def test_big5_is_read_at_once_in_taiwan_and_with_one_choice_elsewhere(visit, locale):
    page = visit("degree", locale=locale)
    upload(page, "year,價格\n1,2\n2,3\n3,5\n4,4\n5,9\n".encode("big5"))
    if locale != "zh-TW":
        choose(page, "not Unicode", "價格  (Big5, Traditional")
    page.locator("[role=columnheader]", has_text="價格").wait_for(state="attached")
    use(page)
    expect(page.locator(".chart")).to_contain_text("價格")


def test_another_sheet_can_be_chosen(visit):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet, count in ((book.active, 5), (book.create_sheet("Later"), 7)):
        for row in [["x", "t"], *([i, i * i] for i in range(count))]:
            sheet.append(row)
    book.save(file)
    page = visit("degree")
    upload(page, file.getvalue(), "table.xlsx")
    page.get_by_text("Using 5 rows").wait_for()
    choose(page, "Sheet", "Later")
    page.get_by_text("Using 7 rows").wait_for()
    choose(page, "Header row", "No header")
    page.get_by_text("holds text, such as").wait_for()


def test_a_refused_or_abandoned_file_leaves_the_earlier_table(visit):
    page = visit("classifiers")
    upload(page, workbook(), "first.xlsx")
    use(page)
    upload(page, b"a,b,kind\n1,2,p\n2,5,q\n3,1,r\n4,4,s\n5,3,t\n", "second.csv")
    page.get_by_text("has only one row").wait_for()
    expect(page.get_by_role("button", name="Use these columns")).to_have_count(0)
    page.keyboard.press("Escape")
    page.get_by_role("dialog").wait_for(state="detached")
    press(page, "Your own data")
    page.get_by_role("dialog").get_by_text("Using 60 rows of first.xlsx").wait_for()
    expect(page.get_by_role("dialog")).not_to_contain_text("second.csv")


def test_an_example_takes_one_click(visit):
    page = visit("predictive")
    press(page, "Your own data")
    page.get_by_role("button", name="A lake through the year").first.click()
    page.locator(".table-note", has_text="Invented").wait_for()
    settle(page)
    expect(page.locator(".chart")).to_contain_text("2024")
    chart, probe = page.locator(".chart"), page.locator("[data-handle]")
    assert_becomes(lambda: centre(probe)[0] > centre(chart)[0], True)  # A handle finds its place on an axis of dates.
    before = shown(page)
    drag(page, probe, 60, 0)
    assert_becomes(lambda: shown(page) != before, True)


def test_dates_do_not_shift_with_the_time_zone(visit):
    def ticks(page):
        return page.eval_on_selector_all(
            ".xtick text", "all => all.map(n => n.textContent + n.getAttribute('transform'))"
        )

    east, west = (visit("degree", timezone_id=zone) for zone in ("Pacific/Auckland", "America/Los_Angeles"))
    for page in (east, west):
        paste(page, "day,t\n" + "".join(f"2024-03-0{day},{day % 3}\n" for day in range(1, 8)))
        use(page)
        expect(page.locator(".xtick text").first).to_contain_text("Mar")
    assert_becomes(lambda: ticks(east) == ticks(west), True)


def test_a_preset_of_built_in_data_leaves_the_table(visit):
    page = visit("inverse-cdf")
    paste(page, "t\n1\n2\n3\n5\n8\n")
    use(page)
    press(page, "The median")
    assert_becomes(lambda: (shown(page).get("x"), query(page).get("own")), (3, "1"))
    press(page, "Roll a die")
    assert_becomes(lambda: query(page).get("own"), None)


def test_two_visitors_never_see_each_others_tables(visit):
    pages = [visit("degree", "&degree=1") for _ in range(2)]
    for page, (name, factor) in zip(pages, (("first", 1), ("second", 3)), strict=True):
        upload(page, (f"x,{name}\n" + "".join(f"{y},{r * factor}\n" for y, r in zip(YEAR, RAIN, strict=True))).encode())
        use(page)
    for key, degree in (("ArrowRight", 2), ("ArrowLeft", 1)):
        for page, factor in zip(pages, (1, 3), strict=True):
            page.press("input[name=degree]", key)
            assert_rms(page, factor * rms(YEAR, RAIN, degree))
    assert_becomes(lambda: [query(page) for page in pages], [{"demo": "degree", "degree": "1", "own": "1"}] * 2)
    expect(pages[0].locator(".stage")).not_to_contain_text("second")
    assert_shows(visit("degree", "&degree=1&own=1"), DEMOS["degree"], degree=1)


def test_rows_travel_in_a_link_only_when_asked(visit, new_page):
    page = visit("degree", "&degree=1")
    upload(page, SEMICOLONS)
    use(page)
    assert_becomes(lambda: query(page), {"demo": "degree", "degree": "1", "own": "1"})
    press(page, "Share")
    page.get_by_text("does not carry your table").wait_for()
    assert_becomes(lambda: shared_link(page).partition("?")[2], "demo=degree&degree=1")
    page.get_by_text("Put my rows in the link").click()
    page.get_by_text("own_rows=").wait_for()

    other = new_page()
    other.goto(shared_link(page))
    settle(other)
    assert_rms(other, LINE_RMS)
    choose_demo(other, "ridge")
    assert_becomes(lambda: (query(other)["demo"], "own_rows" in query(other)), ("ridge", True))
    other.reload()
    settle(other)
    expect(other.locator(".chart")).to_contain_text("Regenhöhe")


def test_a_large_upload_never_touches_the_disk_and_is_not_offered_in_a_link(new_page, tmp_path):
    x = np.random.default_rng(1).random(100_000)
    data = ("x,t\n" + "".join(f"{each!r},{2 * each!r}\n" for each in x.tolist())).encode()
    with own_server(env={"TMPDIR": str(tmp_path)}) as (_, network):
        page = new_page()
        page.goto(f"{network.url}/curve-fitting?demo=degree&degree=0")
        settle(page)
        # Without its temporary folder, a server that spooled the upload there would fail it.
        tmp_path.rename(moved := tmp_path.with_name("moved"))
        upload(page, data)
        use(page)
        moved.rename(tmp_path)
        assert_rms(page, np.std(2 * x))
        expect(page.locator(".small-print")).to_contain_text("all 100,000 rows")
        press(page, "Share")
        page.get_by_text("too large for one").wait_for()
        page.close()


def contrast(button):
    """WCAG's contrast ratio, without the linear part that only matters near black."""
    colours = button.evaluate(
        "n => ['color', 'backgroundColor'].map(key => getComputedStyle(n)[key].match(/\\d+/g).map(c => c / 255))"
    )
    ink, paper = (
        sum(weight * ((c + 0.055) / 1.055) ** 2.4 for weight, c in zip((0.2126, 0.7152, 0.0722), colour, strict=True))
        for colour in colours
    )
    return (ink + 0.05) / (paper + 0.05)


def test_the_main_button_can_be_read_in_the_dark_theme(visit):
    page = visit("degree", color_scheme="dark")
    upload(page, b"x,t\n1,2\n2,3\n3,5\n4,4\n5,9\n")
    button = page.get_by_role("button", name="Use these columns")
    assert_becomes(lambda: contrast(button) >= 4.5, True)
