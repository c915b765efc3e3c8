"""Students without browsers: they send the websocket messages that a real visit sent, at their own values."""

import asyncio
import json
import random
import time
import zlib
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
from dashboard import addresses
from pages.kit import Demo
from pages.kit.demo import State

PATIENCE = 30
"""Seconds after which a request counts as unanswered."""


@dataclass(frozen=True)
class Recording:
    """A real visit's first message, and the one that it sent after its slider had moved."""

    first: bytes
    move: bytes


def record(browser: Browser, url: str) -> Recording:
    sent: list[bytes] = []

    def note(frame: bytes | str) -> None:
        assert isinstance(frame, bytes)
        sent.append(frame)

    page = browser.new_page(**SCREENS["laptop"])
    page.on("websocket", lambda socket: socket.on("framesent", note))
    page.goto(url)
    page.wait_for_selector(CURVE, state="attached")
    page.locator("input[type=range]").first.press("ArrowRight")
    page.wait_for_timeout(1500)
    page.close()
    reruns = [frame for frame in sent if BackMsg.FromString(frame).HasField("rerun_script")]
    return Recording(reruns[0], reruns[-1])


@dataclass
class Tally:
    first_loads: list[float] = field(default_factory=list)
    answers: list[float] = field(default_factory=list)
    unanswered: int = 0


class Student:
    def __init__(self, url: str, recording: Recording, tally: Tally, seed: int) -> None:
        self.url, self.recording, self.tally, self.rng = url, recording, tally, random.Random(seed)
        self.socket: ClientConnection

    async def join(self, address: str = "") -> None:
        start, message = time.perf_counter(), BackMsg.FromString(self.recording.first)
        if address:
            message.rerun_script.page_name, message.rerun_script.query_string = urlsplit(address)[2:4]
        self.socket = await connect(
            f"ws{self.url.removeprefix('http')}/_stcore/stream",
            subprotocols=[Subprotocol("streamlit")], max_size=None, open_timeout=PATIENCE, ping_interval=None, proxy=None,
        )  # fmt: skip
        await self._exchange(message)
        self.tally.first_loads.append(time.perf_counter() - start)

    async def ask(self, message: BackMsg) -> None:
        start = time.perf_counter()
        await self._exchange(message)
        self.tally.answers.append(time.perf_counter() - start)

    async def _exchange(self, message: BackMsg) -> None:
        await self.socket.send(message.SerializeToString())
        async with asyncio.timeout(PATIENCE):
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
    """Asks for what stage/feed.js would ask for."""

    demo: Demo
    state: State

    async def open(self, demo: Demo) -> None:
        self.demo, self.state, self.known = demo, dict(demo.defaults), set[tuple[str, ...]]()
        await self.join(addresses.link(demo))
        self.opening = self.header["id"]
        await self.sweep(demo.lead)

    def hear(self, message: ForwardMsg) -> None:
        super().hear(message)
        if message.HasField("navigation"):
            self.page_hash = message.navigation.page_script_hash
        component = message.delta.new_element.bidi_component
        if component.id.endswith("-stage"):
            self.component, self.fragment = component.id, message.delta.fragment_id
            line, _, body = component.bytes.partition(b"\n")
            self.header: dict[str, Any] = json.loads(line)
            for size in self.header["sizes"]:
                self._learn(body[:size])
                body = body[size:]

    def _learn(self, packed: bytes) -> None:
        batch = json.loads(zlib.decompress(packed))
        for stop, _ in batch["frames"]:
            self.known.add(tuple((batch["state"] | ({batch["slider"]: stop} if batch["slider"] else {})).values()))

    async def request(self, **wanted: object) -> None:
        message = BackMsg.FromString(self.recording.move)
        rerun = message.rerun_script
        rerun.page_script_hash, rerun.fragment_id = self.page_hash, self.fragment
        trigger = next(widget for widget in rerun.widget_states.widgets if widget.HasField("json_trigger_value"))
        trigger.id = f"$$STREAMLIT_INTERNAL_KEY_{self.component}__events"
        value = {"id": self.rng.random(), "opening": self.opening, "state": self.state} | wanted
        trigger.json_trigger_value = json.dumps([{"event": "request", "value": value}])
        await self.ask(message)
        if self.header["id"] != value["id"] or "faults" in self.header:
            raise RuntimeError(f"the reply is not to the request: {self.header}")

    async def sweep(self, name: str) -> None:
        stops = self.demo.sliders[name].stop_texts
        while missing := [
            i for i, stop in enumerate(stops) if tuple((self.state | {name: stop}).values()) not in self.known
        ]:
            await self.request(sweep={"slider": name, "stops": missing})

    async def move(self, name: str) -> None:
        await self.sweep(name)
        self.state[name] = self.rng.choice(self.demo.sliders[name].stop_texts)
        query = addresses.link(self.demo, self.state).partition("?")[2]
        await self.request(commit=query, picture=tuple(self.state.values()) not in self.known)

    async def drag_point(self) -> None:
        self.state["points"] = "~".join(f"{n / 9}_{self.rng.uniform(-1, 1):.3f}" for n in range(10))
        await self.request(picture=True)
