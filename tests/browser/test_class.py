"""A class: phones follow the presenter, vote, and meet a challenge."""

import csv
import io
import signal
import socket
from pathlib import Path

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from bench.harness import APP, serving
from pages.course.chapter import DEMOS
from pages.course.packing import pack
from tests.browser.actions import assert_becomes
from tests.browser.projector import faults_on_projectors
from tests.dashboard.classes.lesson import LESSON

NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('denied') } })"


def at_step(page, number):
    page.wait_for_selector(f'.lesson[aria-busy="false"] [data-step="{number}"]')


def presented(new_page, url, step, **options):
    page = new_page("projector", **options)
    page.goto(f"{url}/lessons?lesson={pack(LESSON)}&step={step}&present=1")
    at_step(page, step)
    return page


def start_class(page):
    page.click("[data-start-class]")
    return page.get_attribute("[data-class-code]", "data-class-code")


def joined(new_page, url, code, script="", **options):
    phone = new_page("phone", **options)
    phone.add_init_script(script)
    phone.goto(f"{url}/class/{code}")
    phone.wait_for_selector('main[aria-busy="false"]', state="attached")
    return phone


def vote(phone, letter):
    phone.tap(f'[data-answer="{letter}"]')
    expect(phone.locator("#status")).to_contain_text(f"vote for {letter} is counted")


def has_votes(page, count):
    expect(page.locator("[data-votes]")).to_have_text(str(count))


def bars(page):
    """For each answer, its count in each round."""
    return page.eval_on_selector_all(
        ".histogram li", "all => all.map(li => [...li.querySelectorAll('.bar')].map(bar => +bar.dataset.count))"
    )


def has_bars(page, counts):
    assert_becomes(lambda: bars(page), counts)


def saved_counts(page, button):
    with page.expect_download() as download:
        button.click()
    return list(csv.DictReader(io.StringIO(Path(download.value.path()).read_text("utf-8-sig"))))


def test_a_class_votes_twice_meets_a_challenge_and_outlives_a_restart(new_page):
    with serving() as first:
        page = presented(new_page, first.url, 1, loses_server=True)
        code = start_class(page)
        expect(page.get_by_role("alert")).to_contain_text("Phones cannot reach this computer")
        assert page.locator("img.qr").count() == 0
        page.get_by_role("button", name="Show the QR code anyway").click()
        picture = Image.open(io.BytesIO(page.locator("img.qr").screenshot()))
        assert [each.text for each in zxingcpp.read_barcodes(picture)] == [f"{first.url}/class/{code}"]

        ann, bob = (joined(new_page, first.url, code, script, loses_server=True) for script in ("", NO_STORAGE))
        expect(page.locator("dialog footer")).to_contain_text("2 students")
        for _ in range(2):  # The first press closes the dialog.
            page.keyboard.press("PageDown")
        at_step(page, 2)
        vote(ann, "C")
        vote(ann, "A")
        vote(bob, "A")
        bob.reload()
        vote(bob, "B")
        cat = new_page("phone", loses_server=True)  # She comes late, and has only the code.
        cat.goto(f"{first.url}/class")
        cat.fill("input", f"{code[:3]} {code[3:]}".lower())
        cat.keyboard.press("Enter")
        vote(cat, "A")
        loaded = "performance.getEntries().filter(e => !e.name.endsWith('.woff')).map(e => e.decodedBodySize ?? 0)"
        assert 5000 < sum(cat.evaluate(loaded)) < 150_000
        has_votes(page, 3)
        assert bars(page) == []
        page.keyboard.press("PageDown")
        expect(ann.locator('[data-answer="B"]')).to_be_disabled()
        has_bars(page, [[2], [1], [0]])

        page.keyboard.press("PageUp")
        expect(ann.locator("#status")).to_contain_text("vote again")
        vote(ann, "B")
        vote(cat, "C")
        has_votes(page, 2)
        cat.goto("about:blank")  # Only the presenter can now bring her vote back.
    assert first.process.returncode != -signal.SIGKILL, "the server had to be killed, because it waited for the phones"

    bob.tap('[data-answer="B"]')
    expect(bob.locator("#status")).to_contain_text("Sending")
    with serving(APP, port=first.port):
        has_votes(page, 3)
        page.reload()
        at_step(page, 2)
        expect(page.locator("[data-class-code]")).to_have_text(code)
        has_votes(page, 3)
        expect(ann.locator("#status")).to_contain_text("vote for B is counted")
        page.keyboard.press("PageDown")
        has_bars(page, [[2, 0], [1, 2], [0, 1]])
        assert faults_on_projectors(page) == []
        assert "fitted the noise" not in ann.content()
        page.keyboard.press("PageDown")
        expect(ann.locator("#status")).to_have_text("The answer is B. You were right.")
        expect(ann.locator("#answers")).to_contain_text("fitted the noise")
        assert faults_on_projectors(page) == []

        page.keyboard.press("PageDown")
        at_step(page, 3)
        demo = ann.frame_locator("iframe")
        demo.locator(".main-svg").first.wait_for(state="attached")
        has_votes(page, 0)
        for _ in range(3):
            demo.locator("input[name=degree]").press("ArrowRight")
        expect(ann.locator("#news")).to_contain_text("success is counted")
        has_votes(page, 1)

        page.keyboard.press("c")
        page.get_by_role("button", name="End the class").click()
        page.get_by_role("button", name="Press again").click()
        expect(bob.get_by_role("heading")).to_have_text("The class has ended")
        rows = saved_counts(page, page.get_by_role("button", name="Save the counts"))
    assert [" ".join(row[key] for key in ("step", "round", "answer", "right", "count")) for row in rows] == [
        *("2 1 A 0 2", "2 1 B 1 1", "2 1 C 0 0"),
        *("2 2 A 0 0", "2 2 B 1 2", "2 2 C 0 1"),
        "3 1 goal 1 1",
    ]


def test_one_tap_opens_the_present_picture_and_a_question_brings_the_phone_back(server, visit, new_page):
    page = visit("degree", "&degree=5&present=1", screen="projector")
    code = start_class(page)
    page.keyboard.press("Escape")
    phone = joined(new_page, server.url, code)
    with page.expect_response(lambda to: to.url.endswith("/class") and '"degree":"6"' in to.request.post_data):
        page.locator(".presentation input[name=degree]").press("ArrowRight")
    for leave in (lambda: phone.tap("#back"), lambda: phone.evaluate("history.back()")):
        phone.tap("#open")
        expect(phone.frame_locator("iframe").locator("input[name=degree]")).to_have_value("6")
        leave()
        expect(phone.locator("iframe")).to_have_count(0)

    phone.tap("#open")
    while not page.locator("[data-votes]").count():
        page.keyboard.press("PageDown")
        page.wait_for_selector('.lesson[aria-busy="false"]')
    expect(phone.locator("[data-answer]:visible")).to_have_count(len(DEMOS["degree"].words.question.answers))
    expect(phone.locator("#open")).to_be_hidden()
    page.get_by_role("button", name="Leave", exact=True).click()
    expect(phone.get_by_role("heading")).to_have_text("You are in the class")


def test_in_a_lesson_from_a_file_two_tabs_have_one_vote_and_a_late_vote_is_named(server, new_page):
    page = new_page("projector")
    page.goto(f"{server.url}/lessons")
    page.locator("input[type=file]").set_input_files(
        {"name": "a.md", "mimeType": "text/plain", "buffer": LESSON.encode()}
    )
    page.get_by_role("button", name="Present", exact=True).and_(page.locator(".reader button")).click()
    code = start_class(page)
    page.keyboard.press("Escape")
    page.keyboard.press("PageDown")
    phone = joined(new_page, server.url, code, loses_server=True)
    vote(phone, "A")
    second_tab = phone.context.new_page()
    second_tab.goto(phone.url)
    vote(second_tab, "B")
    second_tab.close()
    page.keyboard.press("PageDown")
    expect(page.locator(".histogram li").nth(1)).to_contain_text("100%")
    has_votes(page, 1)

    page.keyboard.press("PageUp")
    expect(phone.locator("#status")).to_contain_text("vote again")
    phone.route("**/class/**", lambda route: route.abort())
    phone.tap('[data-answer="C"]')
    with page.expect_response(lambda to: to.url.endswith("/class") and '"isOpen":false' in to.request.post_data):
        page.keyboard.press("PageDown")
    phone.unroute_all()
    expect(phone.locator("#status")).to_have_text("Voting closed before your vote arrived.")
    has_bars(page, [[0], [1], [0]])


def test_with_no_class_a_show_of_hands_can_be_typed_in(server, new_page):
    page = presented(new_page, server.url, 4)
    page.keyboard.press("PageDown")  # The answers come after a pause.
    for key, hands in (("h", ["12", "30"]), ("PageUp", ["40", "2"])):
        page.keyboard.press(key)
        page.keyboard.type(hands[0])
        page.keyboard.press("Enter")
        page.keyboard.type(hands[1])
        page.keyboard.press("Enter")
    has_bars(page, [[12, 40], [30, 2]])
    page.get_by_role("button", name="Correct the numbers").click()
    page.keyboard.type("41\n\n")
    has_bars(page, [[12, 41], [30, 2]])
    assert faults_on_projectors(page) == []
    page.keyboard.press("PageDown")
    expect(page.locator(".histogram .right")).to_contain_text("A")
    rows = saved_counts(page, page.get_by_role("button", name="Counts"))
    assert [(row["class"], row["text"], row["count"]) for row in rows[:2]] == [
        ("hands", "2^10", "12"),
        ("hands", "'=1+1", "30"),
    ]


def test_a_slip_of_the_clicker_loses_no_vote_and_gives_no_answer_away(server, new_page):
    page = presented(new_page, server.url, 2)
    with page.expect_popup() as popup:
        page.keyboard.press("n")
    left = popup.value.locator("h1").first
    expect(left).to_contain_text("1 more press")
    code = start_class(page)
    page.keyboard.press("Escape")
    expect(left).to_contain_text("2 more presses")
    phone = joined(new_page, server.url, code)
    status = phone.locator("#status")
    vote(phone, "A")
    has_votes(page, 1)

    page.keyboard.press("o")
    page.locator("dialog").get_by_text("Your turn").click()
    at_step(page, 3)
    page.keyboard.press("PageUp")
    at_step(page, 2)
    expect(page.locator(".turnout")).to_contain_text("1 of 1 have voted")
    expect(status).to_contain_text("can still change")

    page.keyboard.press("PageDown")
    expect(left).to_contain_text("1 more press")
    page.keyboard.press("PageUp")
    expect(status).to_contain_text("vote again")
    page.keyboard.press("PageDown")
    expect(status).to_have_text("Voting is closed. Earlier you chose A.")
    has_bars(page, [[1], [0], [0]])
    page.keyboard.press("PageDown")
    expect(phone.locator("#answers")).to_contain_text("already seen")

    for key, step in (("PageDown", 3), ("PageUp", 2)):
        page.keyboard.press(key)
        at_step(page, step)
    expect(page.locator(".histogram .right")).to_contain_text("B")
    page.keyboard.press("PageUp")
    expect(page.get_by_role("button", name="Ask again", exact=True)).to_be_visible()
    page.keyboard.press("PageUp")
    at_step(page, 1)


def test_a_reload_comes_back_to_a_vote_whose_answers_follow_a_pause(server, new_page):
    page = presented(new_page, server.url, 4)
    code = start_class(page)
    page.keyboard.press("Escape")
    page.keyboard.press("PageDown")
    phone = joined(new_page, server.url, code)
    vote(phone, "A")
    page.reload()
    has_votes(page, 1)
    vote(phone, "B")
    page.keyboard.press("PageDown")
    expect(page.locator(".histogram li").nth(1)).to_contain_text("100%")


def warns_of_closing(page):
    return page.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))")


def test_a_closed_tab_warns_first_and_another_restores_its_class_and_counts(server, new_page):
    page = presented(new_page, server.url, 2)
    context, address = page.context, page.url

    def in_new_tab():
        tab = context.new_page()
        tab.goto(address)
        at_step(tab, 2)
        return tab

    def close(tab):
        with tab.expect_event("dialog") as asked:
            tab.close(run_before_unload=True)
        assert asked.value.type == "beforeunload"
        with tab.expect_event("close"):
            asked.value.accept()

    assert not warns_of_closing(page)
    code = start_class(page)
    ann, bob = (joined(new_page, server.url, code) for _ in range(2))
    vote(ann, "A")
    has_votes(page, 1)
    close(page)
    vote(bob, "B")

    page = in_new_tab()
    page.keyboard.press("c")
    page.get_by_role("button", name="Go on with that class").click()
    has_votes(page, 2)
    assert page.inner_text("[data-class-code]") == code
    page.keyboard.press("c")
    page.get_by_role("button", name="End the class").click()
    page.get_by_role("button", name="Press again").click()
    expect(ann.get_by_role("heading")).to_have_text("The class has ended")
    close(page)

    page = in_new_tab()
    page.get_by_role("button", name="Restore the counts").click()
    page.reload()
    at_step(page, 2)
    assert_becomes(lambda: warns_of_closing(page), True)
    rows = saved_counts(page, page.get_by_role("button", name="Counts", exact=True))
    assert [(row["class"], row["count"]) for row in rows] == [(code, "1"), (code, "1"), (code, "0")]
    assert_becomes(lambda: warns_of_closing(page), False)
    assert code not in page.evaluate("JSON.stringify(localStorage)")


def test_a_mistyped_code_can_be_corrected(server, new_page):
    phone = new_page("phone", loses_server=True)
    phone.goto(f"{server.url}/class?code=bcd+fgh+jkl")
    link = phone.get_by_role("link", name="correct it")
    link.wait_for()
    expect(phone.get_by_text("Joining the class")).to_be_hidden()
    link.tap()
    expect(phone.locator("input")).to_have_value("BCDFGHJKL")
    expect(phone.get_by_role("alert")).to_have_text("")


def test_the_shared_address_is_used_only_if_it_leads_to_this_server(server, new_page):
    for is_this_server in (True, False):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        shared = f"http://127.0.0.1:{port}/another-name/" if is_this_server else f"{server.url}/"
        with serving(port=port, env={"PRML_EXPLORER_URL": shared}) as running:
            page = presented(new_page, running.url, 1, loses_server=True)
            code = start_class(page)
            link = page.get_by_role("link", name="Try the students’ page").get_attribute("href")
            assert link == f"{shared if is_this_server else running.url + '/'}class/{code}"
            assert ("did not answer there" in page.inner_text(".unreachable")) != is_this_server
            page.close()
