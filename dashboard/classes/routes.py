"""Plain HTTP for a class, all under /class. A request for news is held until there is some (long polling)."""

import asyncio
import json
import re
import signal
import threading
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import Any

from anyio import CapacityLimiter
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from core.refusal import Refusal
from dashboard.classes import codes, student_pages
from dashboard.classes.invitations import PATH, invitations
from dashboard.classes.rooms import MOST_STUDENTS, NOT_THE_PRESENTER, Prepared, Room, Rooms, Screen, Vote
from dashboard.lessons.route import LARGEST_REQUEST
from dashboard.server import limits

ROOMS = Rooms()
_SMALL_REQUEST = 1000
_MOST_EARLIER_ROUNDS = 10
_ID, _SECRET = re.compile(r"[0-9a-f]{16}"), re.compile(r"[0-9a-f]{32}")
# Naming an encoding keeps Streamlit from compressing the body again for each phone.
_HEADERS = {"Cache-Control": "no-store", "Content-Encoding": "identity"}
_PHONE_PAGE, _NO_PICTURE = Prepared(student_pages.phone_page), Prepared(student_pages.no_picture_page)
# A presenter does not wait behind the students who are dragging.
_HASHING, _RENDERING = CapacityLimiter(1), CapacityLimiter(4)


async def _join(request: Request) -> Response:
    typed, root = request.query_params.get("code", ""), "../" if request.url.path.endswith("/") else ""
    if code := codes.as_typed(typed):
        return RedirectResponse(f"{root}{PATH}/{code}", 303)
    return HTMLResponse(
        student_pages.join_page(root, typed or request.query_params.get("correct", "")), headers=_HEADERS
    )


async def _phone(request: Request) -> Response:
    typed = request.path_params["code"]
    code = codes.as_typed(typed)
    if code is None:
        return HTMLResponse(student_pages.join_page("../", typed), 404, _HEADERS)
    return _prepared(request, _PHONE_PAGE, "text/html") if code == typed else RedirectResponse(code, 303)


async def _next(request: Request) -> Response:
    """What phones show, as soon as it differs from the version `after`."""
    room, query = _room(request), request.query_params
    if "voter" in query:
        room.admit(_checked(_ID, query["voter"]))
        if query.get("after") == room.version:
            await ROOMS.wait(room.for_phones)
    response = _prepared(request, room.view, "application/json")
    # Anybody who has the code may read it. A presenter's page does, to learn whether a link leads to this server.
    response.headers["Access-Control-Allow-Origin"] = "*"
    return response


async def _picture(request: Request) -> Response:
    room = ROOMS.get(request.path_params["code"])
    return _prepared(request, (room and room.screen.picture) or _NO_PICTURE, "text/html")


async def _vote(request: Request) -> Response:
    asked, room = await _read(request, _SMALL_REQUEST), _room(request)
    counted = room.vote(_checked(_ID, asked["voter"]), asked["round"], _as_vote(asked["choice"], asked["serial"]))
    return JSONResponse({"epoch": room.epoch, "counted": counted}, headers=_HEADERS)


async def _lead(request: Request) -> Response:
    """Starts a class, moves it on, ends it, or brings it back after a restart. Each request says all there is to say."""
    asked = await _read(request, LARGEST_REQUEST)
    secret, code = _checked(_SECRET, asked["secret"]), asked.get("code", "")
    if room := ROOMS.get(code):
        ROOMS.claim(code, secret).rate.spend()
    else:
        ROOMS.starts.spend("new classes")
        claimed, code = code, await limits.in_turn(partial(codes.code_of, secret), _HASHING)
        if claimed not in ("", code):
            raise HTTPException(403, NOT_THE_PRESENTER)
    given = list(asked.get("votes", {}).items())[:MOST_STUDENTS]
    votes, serial = {_checked(_ID, voter): _as_vote(*vote) for voter, vote in given}, int(asked["serial"])
    screen, links = await limits.in_turn(partial(_prepare, asked, code), _RENDERING)
    room = ROOMS.claim(code, secret)
    room.show(screen, votes, serial)
    answer = {"code": code, "invitations": links, "hasEnded": room.has_ended} | room.report(is_whole=True)
    return JSONResponse(answer, headers=_HEADERS)


def _prepare(asked: dict[str, Any], code: str) -> tuple[Screen, object]:
    from dashboard.classes import screens  # It loads every demo, which must not delay the server's start.

    _PHONE_PAGE.zipped  # noqa: B018 (It is made here, so that the first phone does not hold up the event loop.)
    links = invitations(asked["root"][:500], code) if "root" in asked else None
    place = asked["place"]
    if place in ("ended", "paused"):
        return Screen({"kind": place}), links
    if place.get("round") is not None:
        _checked(_ID, place["round"])
    earlier = [_checked(_ID, each) for each in place.get("earlier", [])[-_MOST_EARLIER_ROUNDS:]]
    try:
        return screens.screen(place | {"earlier": earlier}), links
    except Refusal as error:
        raise HTTPException(400, f"The lesson could not be read: {error}.") from None


async def _watch(request: Request) -> Response:
    """The votes and the number of students, as soon as they differ from the version `after`."""
    asked = await _read(request, _SMALL_REQUEST)
    _room(request)
    room = ROOMS.claim(request.path_params["code"], _checked(_SECRET, asked["secret"]))
    room.rate.spend()
    if asked.get("after") == room.report_version:
        await ROOMS.wait(room.for_presenter)
    return JSONResponse({"hasEnded": room.has_ended} | room.report(is_whole=False), headers=_HEADERS)


def _room(request: Request) -> Room:
    if room := ROOMS.get(request.path_params["code"]):
        return room
    raise HTTPException(404, "No class with this code is running.")


async def _read(request: Request, most_bytes: int) -> dict[str, Any]:
    return dict(json.loads(await limits.limited(request, most_bytes).body()))


def _checked(pattern: re.Pattern[str], text: str) -> str:
    if not pattern.fullmatch(text):
        raise ValueError(text)
    return text


def _as_vote(choice: object, serial: object) -> Vote:
    if type(choice) is not int or type(serial) is not int or not (0 <= choice < 2**31 and 0 <= serial < 2**31):
        raise ValueError(choice, serial)
    return Vote(choice, serial)


def _prepared(request: Request, body: Prepared, kind: str) -> Response:
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(body.zipped, headers=_HEADERS | {"Content-Encoding": "gzip"}, media_type=kind)
    return Response(body.plain, headers=_HEADERS, media_type=kind)


def _route(path: str, method: str, handler: limits.Handler) -> Route:
    return limits.guarded_route(PATH + path, method, handler, _HEADERS)


def answer_all_when_stopped() -> None:
    """The web server would wait for every held request before it stops, and it tells the app nothing until then."""
    if threading.current_thread() is not threading.main_thread():  # Only that thread gets signals.
        return
    loop = asyncio.get_running_loop()

    def handle(stop: Callable[[int, FrameType | None], object], number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(ROOMS.close)
        stop(number, frame)

    for number in (signal.SIGINT, signal.SIGTERM):
        if callable(stop := signal.getsignal(number)):
            signal.signal(number, partial(handle, stop))


ROUTES = [
    _route("/{code}/next", "GET", _next),
    _route("/{code}/vote", "POST", _vote),
    _route("/{code}/watch", "POST", _watch),
    _route("/{code}/picture", "GET", _picture),
    _route("/{code}", "GET", _phone),
    _route("", "POST", _lead),
    _route("", "GET", _join),
    _route("/", "GET", _join),
]
