"""Sharing and exporting a demo."""

import csv
import io
from urllib.parse import urlsplit

import pytest
from PIL import Image

from bench.harness import APP, serving, settle
from pages.course.chapter import DEMOS
from tests.browser.actions import (
    assert_shows,
    centre,
    drawing,
    go_to,
    press,
    query,
    saved,
    shared_link,
)

RIDGE = DEMOS["ridge"]


def test_links_can_point_to_a_hosted_copy(new_page):
    with serving(env={"PRML_EXPLORER_URL": "https://prml.example"}) as server:
        page = new_page()
        page.goto(f"{server.url}/curve-fitting?demo=ridge&seed=3")
        press(page, "Share")
        assert shared_link(page) == "https://prml.example/curve-fitting?demo=ridge&seed=3"
        page.close()


@pytest.mark.parametrize(
    ("prefix", "outer", "root"), [("~/+", "/curve-fitting", ""), ("apps/prml", "/course.html", "/apps/prml")]
)
def test_behind_a_prefix_and_inside_a_frame(new_page, prefix, outer, root):
    """First as Community Cloud frames the app, then as a course's own page might."""
    with serving(APP, f"--server.baseUrlPath={prefix}") as server:
        page = new_page()
        inner = f"{server.url}/{prefix}/curve-fitting?demo=ridge"
        wrapper = f"<link rel=icon href=data:,><iframe src='{inner}' style='width:1300px;height:740px'></iframe>"
        page.route(server.url + outer, lambda route: route.fulfill(body=wrapper, content_type="text/html"))
        page.goto(server.url + outer)
        frame = page.frames[1]
        settle(frame)
        frame.press("input[name=ln_lambda]", "ArrowLeft")
        press(frame, "Share")
        assert shared_link(frame) == f"{server.url}{root}/curve-fitting?demo=ridge&ln_lambda=-18.5"
        frame.press("[role=dialog]", "Escape")
        go_to(frame, "Start")
        frame.locator(".topics a[data-tick=ridge]").first.click()
        settle(frame, "ridge")
        assert urlsplit(frame.url).path == f"/{prefix}/curve-fitting"
        assert query(frame)["ln_lambda"] == "-18.5"
        page.close()


def test_every_export(visit, new_page, tmp_path):
    page = visit("ridge", "&ln_lambda=-12.25&seed=2")
    assert "Fit with no penalty" in saved(page, "Save SVG", tmp_path).read_text("utf-8")
    with Image.open(saved(page, "Save PNG", tmp_path)) as image:
        assert image.width >= 2900
    press(page, "More exports")
    rows = list(csv.DictReader(io.StringIO(saved(page, "The numbers (CSV)", tmp_path).read_text("utf-8-sig"))))
    assert len([row for row in rows if row["series"] == "Data"]) == 10
    assert "ln_lambda=-12.25" in saved(page, "A Python script", tmp_path).read_text("utf-8")

    alone = new_page(offline=True)
    alone.goto(saved(page, "An offline page", tmp_path).as_uri())
    settle(alone)
    assert_shows(alone, RIDGE, ln_lambda=-12.25, seed=2)
    before = drawing(alone)
    alone.press("input[name=ln_lambda]", "End")
    assert_shows(alone, RIDGE, ln_lambda=3, seed=2)
    assert drawing(alone) != before


def test_a_saved_figure_has_the_painted_pixels(visit, tmp_path):
    page = visit("digits")
    press(page, "Clear and draw")
    chart, pixel = page.locator(".chart").bounding_box(), page.locator(".paint i").nth(9)
    page.mouse.click(*centre(pixel))
    settle(page)
    with Image.open(saved(page, "Save PNG", tmp_path)) as image:
        zoom = image.width / chart["width"]
        places = (centre(page.locator(".paint i").nth(index)) for index in (9, 49, 14))
        greys = [image.convert("L").getpixel((zoom * (x - chart["x"]), zoom * (y - chart["y"]))) for x, y in places]
    assert greys[0] < 60
    assert min(greys[1:]) > 240
