import csv
import io
import json
import secrets
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from http.client import HTTPConnection
from itertools import count

import pytest

from bench.harness import serving
from dashboard.classes import rooms
from dashboard.export.class_counts import counts_csv
from pages.course.chapter import DEMOS
from tests.dashboard.classes.lesson import LESSON

pytestmark = pytest.mark.xdist_group("class-routes")
ANN, BOB, ROUND = "a" * 16, "b" * 16, "1" * 16
OPEN = {"step": 2, "round": ROUND, "isOpen": True}


@pytest.fixture(scope="module")
def server():
    with serving() as running:
        yield running


class Class:
    def __init__(self, server, **place):
        self.server, self.secret, self.code, self.serials = server, secrets.token_hex(16), "", count(1)
        self.code = json.loads(self.lead(place or "paused")[1])["code"]

    def ask(self, path, body=None):
        with closing(HTTPConnection("127.0.0.1", self.server.port, timeout=90)) as connection:
            connection.request("GET" if body is None else "POST", f"/~/+/class{path}", body and json.dumps(body))
            response = connection.getresponse()
            return response.status, response.read().decode()

    def lead(self, place, **others):
        place = place if isinstance(place, str) else {"lesson": {"text": LESSON}} | place
        return self.ask(
            "", {"secret": self.secret, "code": self.code, "place": place, "serial": next(self.serials)} | others
        )

    def view(self, after=""):
        return json.loads(self.ask(f"/{self.code}/next?voter={ANN}&after={after}")[1])

    def all_that_a_phone_gets(self):
        return " ".join(self.ask(f"/{self.code}{path}")[1] for path in ("", "/next", "/picture"))

    def vote(self, voter, choice, serial=1):
        status, text = self.ask(
            f"/{self.code}/vote", {"voter": voter, "round": ROUND, "choice": choice, "serial": serial}
        )
        return json.loads(text)["counted"] if status == 200 else status

    def votes(self):
        return json.loads(self.ask(f"/{self.code}/watch", {"secret": self.secret})[1])["rounds"][ROUND]


def test_the_answer_its_numbers_and_the_picture_wait_for_the_reveal(server):
    asked, revealed = (DEMOS["degree"].at(degree=degree).texts["test_rms"] for degree in (3, 9))
    room = Class(server, **OPEN)
    for place in (OPEN, OPEN | {"isOpen": False, "state": {"degree": "9"}}):
        room.lead(place)
        assert asked in room.view()["heading"]
        assert room.view()["right"] is None
        for text in ("fitted the noise", "already seen", revealed, "private note", "mountClassPicture", room.secret):
            assert text not in room.all_that_a_phone_gets()
    room.lead(OPEN | {"isRevealed": True})
    view = room.view()
    assert (view["right"], view["isOpen"], view["hasPicture"]) == (1, False, True)
    assert revealed in view["reasons"][1]
    assert "private note" not in room.all_that_a_phone_gets()


@pytest.mark.parametrize("place", [{"step": 1}, {"step": 3, "round": ROUND}, {"step": 0, "demo": "degree"}])
def test_a_live_picture_holds_no_answer_of_a_later_question_and_no_solution(server, place):
    page = Class(server, **place).all_that_a_phone_gets()
    assert "mountClassPicture" in page
    for text in ('"right":true', '"solution":{', "private note", "<img"):
        assert text not in page


def test_words_after_a_pause_wait_for_its_press(server):
    room = Class(server, step=4)
    assert ("order" in room.view()["text"], room.view()["answers"]) == (False, [])
    room.lead({"step": 4, "presses": 1})
    assert ("order" in room.view()["text"], len(room.view()["answers"])) == (True, 2)


def test_the_newest_vote_of_each_phone_counts_until_the_round_closes(server):
    room = Class(server, **OPEN)
    assert [room.vote(ANN, 0), room.vote(ANN, 2, 3), room.vote(ANN, 1, 2)] == [[0, 1], [2, 3], [2, 3]]
    assert [room.vote(BOB, 3), room.vote(BOB, -1), room.vote(BOB, "A"), room.vote("Bob", 0)] == [400] * 4
    room.lead(OPEN | {"isOpen": False}, votes={ANN: [0, 1]})
    assert [room.vote(ANN, 1, 4), room.vote(BOB, 1)] == [[2, 3], None]
    assert room.votes() == {ANN: [2, 3]}


def test_only_the_presenters_secret_leads_a_class_or_claims_its_code(server):
    room, other = Class(server, **OPEN), secrets.token_hex(16)
    assert room.lead("ended", secret=other)[0] == 403
    assert room.ask(f"/{room.code}/watch", {"secret": other})[0] == 403
    assert room.lead(OPEN, secret=other, code="BCDFGHJKL")[0] == 403
    assert room.ask("/BCDFGHJKL/next")[0] == 404
    assert room.view()["isOpen"]


def test_a_phone_waits_for_news_and_neither_a_moved_picture_nor_an_overtaken_request_is_any(server):
    room = Class(server, step=1)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(room.view, room.view()["version"])
        room.lead({"step": 1, "state": {"degree": "7"}})
        room.lead({"step": 4}, serial=0)
        assert not wait([waiting], 0.3).done
        assert '"degree":"7"' in room.ask(f"/{room.code}/picture")[1]
        room.lead(OPEN)
        assert waiting.result(20)["kind"] == "question"


def test_bad_requests_are_refused_with_their_cause(server):
    room = Class(server)
    assert room.lead({"step": 1, "lesson": {"text": "# No version"}})[1].startswith("The lesson could not be read")
    assert {room.lead(place)[0] for place in ({"step": 9}, {"step": -1}, {}, "lost", OPEN | {"round": "<b>"})} == {400}
    status, page = room.ask("/%3Cb%3E")
    assert (status, "not a class code" in page, "<b>" in page) == (404, True, False)
    assert room.vote("a" * 2000, 0) == 413
    for _ in range(2 * rooms.MOST_REQUESTS + 1):
        if (answer := room.ask(f"/{room.code}/next?voter={BOB}"))[0] != 200:
            break
    assert (answer[0], "at most 100 requests" in answer[1]) == (429, True)
    assert room.view()["kind"] == "paused"  # Another phone at the same IP address is not affected.


def test_a_lessons_text_stays_text_in_a_spreadsheet():
    asked = {"code": "", "time": "", "lesson": "=A1", "step": 1, "heading": "x;+1", "number": 1, "right": 1}
    rows = csv.DictReader(io.StringIO(counts_csv([asked | {"answers": ["@a", "-1"], "counts": [3, 4]}])))
    assert [[row[key] for key in ("lesson", "question", "text", "right", "count", "total")] for row in rows] == [
        ["'=A1", "x;'+1", "'@a", "0", "3", "7"],
        ["'=A1", "x;'+1", "'-1", "1", "4", "7"],
    ]
