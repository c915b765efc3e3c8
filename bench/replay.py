"""Students without browsers: they download what a real visit did, and send its messages at their own values."""

import asyncio
import json
import random
import re
import time
import zlib
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from bench.gestures import CURVE
from bench.harness import SCREENS
from dashboard.server.static_files import font_address
from pages.course import addresses
from pages.kit.demo import Demo, State

CONNECTIONS = 6
PATIENCE = 30
"""Seconds after which a request counts as unanswered."""


@dataclass(frozen=True)
class Recording:
    """A real visit's first message, and the one that it sent after its slider had moved."""

    first: bytes
    move: bytes
    early_files: Sequence[str] = ()
    """The paths that it asked for before it opened Streamlit's websocket, beginning with the page."""
    late_files: Sequence[str] = ()
    """The others that it asked for before its chart."""
    last_files: Sequence[str] = ()


def record(browser: Browser, url: str) -> Recording:
    sent: list[bytes] = []

    def note(frame: bytes | str) -> None:
        assert isinstance(frame, bytes)
        sent.append(frame)

    page = browser.new_page(**SCREENS["laptop"])
    page.on("websocket", lambda socket: socket.on("framesent", note) if socket.url.endswith("/stream") else None)
    files: list[list[str]] = [[]]
    page.on("request", lambda each: files[-1].append(urlsplit(each.url).path) if each.url.startswith("http") else None)
    page.on("websocket", lambda socket: files.append([]) if socket.url.endswith("/stream") else None)
    page.goto(url)
    page.wait_for_selector(CURVE, state="attached", timeout=90_000)
    page.wait_for_timeout(500)
    page.locator("input[type=range]").first.press("ArrowRight")
    page.wait_for_timeout(1500)
    page.close()
    reruns = [frame for frame in sent if BackMsg.FromString(frame).HasField("rerun_script")]
    # The stage asks for the maths font only once it has drawn its chart.
    font = [path for path in files[1] if path.endswith(font_address())]
    return Recording(reruns[0], reruns[-1], files[0], [path for path in files[1] if path not in font], font)


@dataclass
class Tally:
    first_loads: list[float] = field(default_factory=list)
    answers: list[float] = field(default_factory=list)
    unanswered: int = 0
    batch_sizes: dict[int, int] = field(default_factory=dict)
    """The bytes of each distinct batch of frames that arrived, by its hash."""


class Student:
    def __init__(self, url: str, recording: Recording, tally: Tally, seed: int) -> None:
        self.url, self.recording, self.tally, self.rng = url, recording, tally, random.Random(seed)
        self._sockets: list[ClientConnection] = []
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
        self._writers: set[asyncio.StreamWriter] = set()

    async def connect(self, path: str, *protocols: Subprotocol) -> ClientConnection:
        socket = await connect(
            f"ws{self.url.removeprefix('http')}/{path}",
            subprotocols=protocols or None, max_size=None, open_timeout=PATIENCE, ping_interval=None, close_timeout=1, proxy=None,
        )  # fmt: skip
        self._sockets.append(socket)
        return socket

    async def leave(self) -> None:
        for writer in self._writers:
            writer.close()
        for socket in self._sockets:
            await socket.close()

    async def join(self, address: str = "") -> None:
        start, message = time.perf_counter(), BackMsg.FromString(self.recording.first)
        if address:
            message.rerun_script.page_name, message.rerun_script.query_string = urlsplit(address)[2:4]
        async with asyncio.timeout(PATIENCE):
            await self.download(self.recording.early_files[:1])
            await self.download(self.recording.early_files[1:])
            self.socket = await self.connect("_stcore/stream", Subprotocol("streamlit"))
            await self._exchange(message)
            await self.download(self.recording.late_files)
        self.tally.first_loads.append(time.perf_counter() - start)
        await self.download(self.recording.last_files)

    async def download(self, paths: Sequence[str]) -> None:
        """With an empty cache, over as many connections as a browser would open."""
        left, server = list(paths), urlsplit(self.url)

        async def in_turn() -> None:
            # The server closes a connection that has been idle for five seconds.
            self._idle = [each for each in self._idle if not each[0].at_eof()]
            reader, writer = (
                self._idle.pop()
                if self._idle
                else await asyncio.open_connection(server.hostname, server.port, limit=2**20)
            )
            self._writers.add(writer)
            while left:
                path = left.pop(0)
                writer.write(f"GET {path} HTTP/1.1\r\nHost: {server.netloc}\r\nAccept-Encoding: gzip\r\n\r\n".encode())
                try:
                    head = await reader.readuntil(b"\r\n\r\n")
                except (asyncio.IncompleteReadError, ConnectionError):
                    left.append(path)
                    return await in_turn()
                size = int(re.findall(rb"content-length: (\d+)", head, re.IGNORECASE)[0])
                while size:
                    size -= len(await reader.readexactly(min(size, 2**18)))
            return self._idle.append((reader, writer))

        await asyncio.gather(*(in_turn() for _ in paths[:CONNECTIONS]))

    @asynccontextmanager
    async def timing(self) -> AsyncIterator[None]:
        start = time.perf_counter()
        async with asyncio.timeout(PATIENCE):
            yield
        self.tally.answers.append(time.perf_counter() - start)

    async def ask(self, message: BackMsg) -> None:
        async with self.timing():
            await self._exchange(message)

    async def _exchange(self, message: BackMsg) -> None:
        await self.socket.send(message.SerializeToString())
        while True:
            heard = ForwardMsg.FromString(bytes(await self.socket.recv(decode=False)))
            self.hear(heard)
            if heard.HasField("script_finished") and heard.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return

    def hear(self, message: ForwardMsg) -> None:
        if message.delta.new_element.HasField("exception"):
            raise RuntimeError("the app showed an error")


class BaselineStudent(Student):
    async def move(self) -> None:
        message = BackMsg.FromString(self.recording.move)
        for widget in message.rerun_script.widget_states.widgets:
            if widget.HasField("double_array_value"):
                widget.double_array_value.data[0] = self.rng.randrange(-80, 1) / 2
        await self.ask(message)


class StageStudent(Student):
    """Asks for what stage/network/requests.js would ask for, by the way that stage/network/hosts.js would choose."""

    has_socket = True
    demo: Demo
    state: State

    async def open(self, demo: Demo) -> None:
        self.demo, self.state, self.known = demo, dict(demo.defaults), set[tuple[str, ...]]()
        await self.join(addresses.link(demo))
        self.opening = self.header["id"]
        if self.has_socket:
            self.stage_socket = await self.connect("stage-line")
            await self.stage_socket.send(json.dumps({"opening": self.opening}))
        following = self.header["route"]["next"]["address"]
        await self.sweep(demo.lead)
        await self.request(preview=following)

    def hear(self, message: ForwardMsg) -> None:
        super().hear(message)
        if message.HasField("navigation"):
            self.page_hash = message.navigation.page_script_hash
        component = message.delta.new_element.bidi_component
        if component.id.endswith("-stage"):
            self.component, self.fragment = component.id, message.delta.fragment_id
            self._learn(component.bytes)

    def _learn(self, message: bytes) -> None:
        line, _, body = message.partition(b"\n")
        self.header: dict[str, Any] = json.loads(line)
        for size in self.header["sizes"]:
            packed, body = body[:size], body[size:]
            self.tally.batch_sizes[hash(packed)] = size
            batch = json.loads(zlib.decompress(packed))
            for stop in (delta["stop"] for delta in batch["frames"]):
                self.known.add(tuple((batch["state"] | ({batch["slider"]: stop} if batch["slider"] else {})).values()))

    async def request(self, **wanted: object) -> None:
        request = {"id": self.rng.random(), "opening": self.opening, "state": self.state} | wanted
        await (self._by_socket if self.has_socket and "commit" not in request else self._by_streamlit)(request)
        if self.header["id"] != request["id"] or self.header["faults"]:
            raise RuntimeError(f"the reply is not to the request: {self.header}")

    async def _by_socket(self, request: dict[str, Any]) -> None:
        async with self.timing():
            await self.stage_socket.send(json.dumps(request))
            self._learn(bytes(await self.stage_socket.recv(decode=False)))

    async def _by_streamlit(self, request: dict[str, Any]) -> None:
        message = BackMsg.FromString(self.recording.move)
        rerun = message.rerun_script
        rerun.page_script_hash, rerun.fragment_id = self.page_hash, self.fragment
        trigger = next(widget for widget in rerun.widget_states.widgets if widget.HasField("json_trigger_value"))
        trigger.id = f"$$STREAMLIT_INTERNAL_KEY_{self.component}__events"
        trigger.json_trigger_value = json.dumps([{"event": "request", "value": request}])
        await self.ask(message)

    def _commit(self) -> dict[str, object]:
        return {"commit": addresses.link(self.demo, self.state).partition("?")[2]}

    async def sweep(self, name: str) -> None:
        stops = self.demo.sliders[name].stop_texts
        self.state |= self.demo.cleared_by(name)
        while missing := [
            i for i, stop in enumerate(stops) if tuple((self.state | {name: stop}).values()) not in self.known
        ]:
            await self.request(sweep={"slider": name, "stops": missing})

    async def move(self, name: str) -> None:
        await self.sweep(name)
        self.state[name] = self.rng.choice(self.demo.sliders[name].stop_texts)
        await self.request(frame=tuple(self.state.values()) not in self.known, **self._commit())

    async def drag_point(self) -> None:
        self.state["points"] = "~".join(f"{n / 9}_{self.rng.uniform(-1, 1):.3f}" for n in range(10))
        await self.request(frame=True)
