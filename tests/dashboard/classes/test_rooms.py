import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from starlette.exceptions import HTTPException

from dashboard.classes import codes, rooms
from dashboard.classes.invitations import invitations, reach
from dashboard.classes.rooms import Room, Rooms, Screen, Vote

OPEN = Screen({"kind": "question"}, None, "round", 4)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.integers(0, 3), min_size=1, max_size=4), max_size=6), st.data())
def test_each_last_vote_counts_once_in_any_order_and_through_a_restart(choices, data):
    sent = [
        (str(voter), Vote(choice, serial)) for voter, each in enumerate(choices) for serial, choice in enumerate(each)
    ]
    arrivals = data.draw(st.permutations(sent * 2))
    restart = data.draw(st.integers(0, len(arrivals)))
    votes = {}
    for part in (arrivals[:restart], arrivals[restart:]):
        room = Room("secret")
        room.show(OPEN, votes, 1)
        for voter, vote in part:
            room.vote(voter, "round", vote)
        votes = room.report(is_whole=False)["rounds"]["round"]
    assert {int(voter): vote.choice for voter, vote in votes.items()} == {i: each[-1] for i, each in enumerate(choices)}


def test_a_full_class_refuses_only_newcomers():
    room = Room("secret")
    for student in range(rooms.MOST_STUDENTS):
        room.admit(str(student))
    with pytest.raises(HTTPException, match=r"full\. It can have 1,000"):
        room.admit("late")
    room.admit("0")


def test_a_full_server_takes_a_new_class_when_one_has_ended():
    server = Rooms()
    for code in range(rooms.MOST_CLASSES):
        server.claim(str(code), "secret")
    with pytest.raises(HTTPException, match="already has 200 classes"):
        server.claim("new", "secret")
    server.claim("0", "secret").show(Screen({"kind": "ended"}), {}, 1)
    assert not server.claim("new", "secret").has_ended


def test_a_code_can_be_typed_loosely():
    code = codes.code_of("0" * 32)
    assert code != codes.code_of("0" * 31 + "1")
    assert codes.as_typed(f" {code[:3]}-{code[3:6]} {code[6:]}".lower()) == code
    assert [codes.as_typed(text) for text in (code[1:], code + "B", "A" + code[1:], "")] == [None] * 4


@pytest.mark.parametrize(
    ("expected", "hosts"),
    [
        ("computer", "127.0.0.1:8501 127.1.2.3 localhost app.localhost [::1]:80 0.0.0.0"),
        ("network", "192.168.1.7 10.0.0.2:8501 172.16.0.1 laptop laptop.local [fe80::1]"),
        ("anywhere", "prml.example.edu notlocalhost.example.org"),
    ],
)
def test_who_can_reach_an_address(expected, hosts):
    assert {reach(f"http://{host}/class") for host in hosts.split()} == {expected}


def test_on_community_cloud_the_link_is_at_the_frames_address(monkeypatch):
    monkeypatch.setenv("PRML_EXPLORER_URL", "https://prml.streamlit.app")
    cloud, laptop = "https://prml.streamlit.app/~/+/", "http://localhost:8501/"
    assert [each["link"] for each in invitations(cloud, "X")] == [f"{cloud}class/X"]
    assert [each["link"] for each in invitations(laptop, "X")] == [f"{cloud}class/X", f"{laptop}class/X"]
