"""What Python and the stage must both know: the types of the messages, the spelling of links, and a few constants."""

import json
import re
import subprocess
import sys
import typing
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import NoneType, UnionType

import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg

from dashboard.frames import protocol, schema
from dashboard.frames.frame import render
from dashboard.frames.manifest import manifest
from dashboard.lessons import route as lesson_route
from dashboard.server import socket
from dashboard.server.assets import STAGE
from pages.course import addresses
from pages.course.chapter import DEMOS
from pages.kit.controls import TYPED_IN_UNITS
from tests.support import random_settings

SIMPLE_TYPES = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null", object: "unknown"}
ALIASES = {schema.State: "State", schema.Json: "Json"}


def typescript(hint):
    origin, inner = typing.get_origin(hint), typing.get_args(hint)
    if typing.is_typeddict(hint):
        return hint.__name__
    if origin in (UnionType, typing.Union):
        return " | ".join(map(typescript, inner))
    if origin is typing.Literal:
        return " | ".join(map(json.dumps, inner))
    if origin is Sequence:
        return f"{typescript(inner[0])}[]"
    if origin is Mapping:
        return f"Record<string, {typescript(inner[1])}>"
    if origin is tuple:
        return f"[{', '.join(map(typescript, inner))}]"
    return (SIMPLE_TYPES | ALIASES)[hint]


def declared_in_python():
    return {
        name: {
            field + ("?" if field in kind.__optional_keys__ else ""): typescript(hint)
            for field, hint in typing.get_type_hints(kind).items()
        }
        for name, kind in vars(schema).items()
        if typing.is_typeddict(kind)
    }


def declared_in_the_stage():
    text, found = (STAGE / "network/schema.d.ts").read_text("utf-8"), {}
    for name, base, body in re.findall(r"interface (\w+)(?: extends (\w+))? \{(.*?)\}", text, re.DOTALL):
        found[name] = found.get(base, {}) | dict(re.findall(r"(\w+\??): (.*);", body))
    return found


def in_the_stage(module, function, given=None):
    """The result of a JavaScript function of one module's exports and of `given`."""
    code = (
        f"const given = await new Response(Deno.stdin.readable).json(), module = await import('{(STAGE / module).as_uri()}');"
        f"console.log(JSON.stringify(await ({function})(module, given)));"
    )
    command = [Path(sys.executable).with_name("deno"), "eval", "--no-remote", code]
    return json.loads(
        subprocess.check_output(command, input=json.dumps(given).encode(), env={"DENO_NO_UPDATE_CHECK": "1"})
    )


def test_both_sides_declare_the_same_fields_with_the_same_types():
    assert "Frame" in declared_in_python()
    assert declared_in_the_stage() == declared_in_python()


def test_controls_describe_themselves_with_the_declared_fields():
    described = [set(control) for demo in DEMOS.values() for control in manifest(demo)["controls"].values()]
    assert set.intersection(*described) == schema.Control.__required_keys__
    assert set.union(*described) == set(schema.Control.__annotations__)


def test_the_stage_spells_a_link_as_python_does():
    cases = [(demo, demo.state(values)) for demo in DEMOS.values() for values in [{}, *random_settings(demo, 3)]]
    extras = {"lesson": "a b+c&d=é~*'()!/%雨", "step": "2"}
    queries = in_the_stage(
        "state/address.js",
        "({ queryOf }, cases) => cases.map((each) => queryOf(...each))",
        [[demo.id, state, demo.defaults, extras] for demo, state in cases],
    )
    assert queries == [addresses.link(demo, state, **extras).partition("?")[2] for demo, state in cases]


def test_the_stage_reads_a_batch_back_into_its_frames():
    demo, stops = DEMOS["degree"], ["0", "3", "9"]
    frames = [render(demo, demo.defaults | {"degree": stop}) for stop in stops]
    batch = protocol.batch(demo.defaults, "degree", zip(stops, frames, strict=True))
    read = in_the_stage(
        "network/protocol.js", "({ readBatch }, bytes) => readBatch(new Uint8Array(bytes))", list(batch)
    )
    assert [each["state"]["degree"] for each in read] == stops
    for each, sent in zip(read, frames, strict=True):
        assert set(each["frame"]) == set(schema.Frame.__annotations__)
        received = protocol.parts(each["frame"])
        assert {name: json.loads(part) for name, part in received.items()} == {
            name: json.loads(part) for name, part in sent.items()
        }


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [
        ("lessons/library.js", "LESSON_PATH", lesson_route.PATH),
        ("network/protocol.js", "TYPED_IN_UNITS", TYPED_IN_UNITS),
        ("network/socket.js", "SOCKET_PATH", socket.ROUTE.path.rpartition("}")[2]),
    ],
)
def test_shared_constants_are_equal(module, name, value):
    assert in_the_stage(module, "(module, name) => module[name]", name) == value


def test_the_watchdogs_heartbeat_is_streamlits():
    heartbeat = list(BackMsg(app_heartbeat=True).SerializeToString())
    assert f"HEARTBEAT = {heartbeat};" in (STAGE / "network/watchdog.js").read_text("utf-8")


def test_no_two_modules_declare_the_same_name():
    """They are joined into one script, where a second `const` is an error and a second function replaces the first."""
    code = "\n".join(path.read_text("utf-8") for path in STAGE.rglob("*.js"))
    names = re.findall(r"^(?:export )?(?:const|let|class|(?:async )?function\*?) (\w+)", code, re.MULTILINE)
    assert "Stage" in names
    assert sorted(name for name in set(names) if names.count(name) > 1) == []
