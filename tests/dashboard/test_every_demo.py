"""What the shell does with every demo: sweeps, links, formulas, source and scripts."""

import re
import sys
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit
from xml.etree import ElementTree

import numpy as np

from dashboard.export.script import script
from dashboard.frames.frame import render
from dashboard.frames.sweeps import Renderer
from dashboard.markup import mathml
from dashboard.visits.arrival import arrive
from dashboard.visits.visit import Visit
from pages.course import addresses
from pages.course.chapter import TOPIC_OF
from tests.support import every_demo, named_settings, own_columns, random_settings, unpacked


@every_demo
def test_a_sweeps_frames_equal_the_scenes_computed_directly(demo):
    for name, slider in demo.sliders.items():
        wanted, frames = {0, 1, len(slider.stops) // 2, len(slider.stops) - 1}, {}
        while missing := {i for i in wanted if slider.stop_texts[i] not in frames}:
            for _, batch in Renderer().sweep(demo, demo.defaults, name, missing):
                frames |= unpacked(batch)
        for stop in (slider.stop_texts[i] for i in wanted):
            assert render(demo, demo.defaults | {name: stop}).items() <= frames[stop].items()


@every_demo
def test_state_survives_the_trip_through_a_link(demo):
    for values in [*named_settings(demo), *random_settings(demo, 10)]:
        state = demo.state(values)
        query = dict(parse_qsl(urlsplit(addresses.link(demo, state)).query, keep_blank_values=True))
        arrival = arrive(Visit(), TOPIC_OF[demo.id], query)
        assert (arrival.demo, arrival.state, arrival.notices) == (demo, state, [])


@every_demo
def test_junk_in_a_link_is_named_and_the_demo_still_opens(demo):
    for name in demo.controls:
        for junk in ("nan", "1e999", "-1e30", "<b>", "9" * 5000, "1_2~" * 999):
            arrival = arrive(Visit(), TOPIC_OF[demo.id], {"demo": demo.id, name: junk})
            if arrival.state != demo.defaults:
                assert demo.controls[name].describe()["kind"] == "text"
            else:
                assert name in arrival.notices[0]
                assert len(arrival.notices[0]) < 250


@every_demo
def test_formulas_become_well_formed_mathml(demo):
    for formula in demo.words.formulas:
        for piece in (*mathml.pieces(formula.tex), *mathml.pieces(formula.numbers)):
            text = "".join(ElementTree.fromstring(piece).itertext())
            assert not re.search(r"\\[a-zA-Z]|@", text), "an unknown command was printed as text"


@every_demo
def test_the_exported_script_prints_the_readouts(demo, monkeypatch, capsys):
    # tests/test_package.py runs the scripts against a real wheel.
    monkeypatch.setitem(sys.modules, "prml_explorer", SimpleNamespace(__path__=[]))
    cases = [(values, ()) for values in [*named_settings(demo), *random_settings(demo, 2)]]
    for values, own in [*cases, *([({"own": True}, own_columns(demo.need, 30))] if demo.need else [])]:
        text = script(demo, demo.state(values), own)
        exec(text, {"__name__": "__main__"})
        printed = {
            name: float(value) for name, value in (row.split(" = ") for row in capsys.readouterr().out.splitlines())
        }
        np.testing.assert_equal(printed, {name: r.value for name, r in demo.at(own, **values).readouts.items()})
    assert len(script(demo, demo.defaults).splitlines()) <= 110
