"""make pictures: the README's screenshot, animation and gallery, from the running app."""

import io

from PIL import Image
from playwright.sync_api import Page

from bench.harness import ROOT, SCREENS, chromium, serving, settle
from pages.course import addresses, lessons
from pages.course.chapter import DEMOS

FOLDER = ROOT / "docs/pictures"
TILE, COLUMNS = (400, 200), 4


def photograph(page: Page, selector: str = "") -> Image.Image:
    settle(page)
    return Image.open(io.BytesIO((page.locator(selector) if selector else page).screenshot())).convert("RGB")


def guide_frames(page: Page) -> list[Image.Image]:
    """Plays the guide of `degree`: raises the degree, answers the question, and meets the challenge."""
    frames: list[Image.Image] = []

    def hold(count: int) -> None:
        frames.extend([photograph(page).resize((1024, 576), Image.Resampling.LANCZOS)] * count)

    def scrub(key: str, count: int) -> None:
        for _ in range(count):
            page.press("input[name=degree]", key)
            hold(2)

    def go_on(count: int = 1) -> None:
        for _ in range(count):
            page.press("[data-next]", "Enter")
        hold(14)

    hold(14)
    scrub("ArrowRight", 9)
    go_on(2)
    page.click("[data-answer=A]")
    hold(18)
    go_on()
    scrub("ArrowLeft", 6)
    page.wait_for_selector("[data-goal=met]")
    hold(18)
    return frames


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with serving() as server, chromium() as browser:
        page = browser.new_page(**SCREENS["laptop"])
        page.goto(f"{server.url}/curve-fitting?demo=degree&step=2")
        first, *rest = guide_frames(page)
        first.save(FOLDER / "guide.gif", save_all=True, append_images=rest, duration=180, loop=0)

        live = [demo for demo in DEMOS.values() if demo.words.in_lecture]
        gallery = Image.new("RGB", (TILE[0] * COLUMNS, TILE[1] * -(-len(live) // COLUMNS)), "#fdfdfb")
        for index, demo in enumerate(live):
            page.goto(f"{server.url}/{addresses.link(demo)}")
            tile = photograph(page, ".picture")
            tile.thumbnail((TILE[0] - 16, TILE[1] - 12), Image.Resampling.LANCZOS)
            gallery.paste(tile, (index % COLUMNS * TILE[0] + 8, index // COLUMNS * TILE[1] + 6))
        gallery.save(FOLDER / "gallery.png", optimize=True)

        steps = enumerate(lessons.ready("lecture-1").steps, 1)
        number = next(number for number, each in steps if "```proof" in each.step.text and "Bayes" in each.step.heading)
        page = browser.new_page(**SCREENS["projector"], color_scheme="dark")
        page.goto(f"{server.url}/lessons?lesson=lecture-1&step={number + 1}&present=1")
        page.wait_for_selector("[data-is-loaded]", timeout=120_000)
        page.keyboard.press("PageUp")  # Going back shows the whole of a step.
        page.screenshot(path=FOLDER / "lecture.png")


if __name__ == "__main__":
    main()
