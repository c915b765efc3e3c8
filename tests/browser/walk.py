"""A seeded random walk over one demo, which mixes every kind of action and checks the screen after each."""

import math
import random
from urllib.parse import parse_qsl, urlsplit

import pytest

from bench.harness import settle
from pages.course.chapter import TOPIC_OF
from pages.kit.controls import Choice, Slider, Switch
from pages.kit.rows import Bars, Points, Table, write_rows
from tests.browser.actions import centre, choose_demo, find_button, shown, swipe

_CONTROLS = """() => Object.fromEntries([...document.querySelectorAll('.side :is(input, select, textarea)')]
  .filter((node) => node.name && !node.closest('[inert], [hidden]') && (node.type !== 'radio' || node.checked))
  .map((node) => [node.name, node.type === 'checkbox' ? String(+node.checked)
    : node.type === 'range' ? node.parentNode.querySelector('.exact').value.replace('−', '-') : node.value]))"""
_USABLE = ":visible:enabled:not([inert] *)"
_EXPECTED_NOTICES = ("Yours is kept", "is the most.", "must stay.")


class Walk:
    def __init__(self, page, demo, seed, *, by_touch):
        self.page, self.demo, self.by_touch = page, demo, by_touch
        self.rng = random.Random(f"{demo.id} {seed}")
        self.states, self.log = [self.state()], []

    def run(self, steps):
        actions = [self.drag_handle] * 3 + [self.press_button] * 3 + [self.slide] * 2
        actions += [self.press_keys, self.choose, self.type_value, self.type_in_box, self.tap_chart, self.paint]
        actions += [self.answer_question, self.present, self.leave_and_return, self.undo_and_redo]
        if (more := self.page.locator(".more summary:visible")).count():
            more.click()
        try:
            while len(self.log) < steps:
                action = self.rng.choice(actions)
                self.log.append(action.__name__)
                if action() is False:  # This demo has nothing to do that to.
                    self.log.pop()
                self.check()
            self.walk_back()
        except AssertionError as error:
            error.add_note(f"after {self.log}, at {self.page.evaluate('location.search')}")
            raise

    def state(self):
        """The state in the address."""
        settle(self.page)
        self.page.evaluate("document.body.dispatchEvent(new PointerEvent('pointerdown'))")
        settle(self.page)
        texts = dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).query, keep_blank_values=True))
        state, faults = self.demo.checked(texts)
        assert not faults
        return state

    def scene(self, state):
        return self.demo.scene(state)

    def check(self):
        state = self.state()
        if state != self.states[-1]:
            self.states.append(state)
        self.assert_shows(state)
        notice = self.page.inner_text(".notice")
        assert not notice or any(words in notice for words in _EXPECTED_NOTICES), notice

    def assert_shows(self, state):
        assert not self.page.locator(".refused").count(), self.page.inner_text(".takeaway")
        scene, controls = self.scene(state), self.page.evaluate(_CONTROLS)
        expected = {name: readout.value for name, readout in scene.readouts.items()}
        assert shown(self.page) == pytest.approx(expected, rel=1e-9, abs=1e-12, nan_ok=True)
        for name, control in self.demo.controls.items():
            if name in scene.idle:
                assert name not in controls
            elif isinstance(control, Slider) and name in controls:
                in_use = min(scene.in_use.get(name, float(state[name])), scene.limits.get(name, math.inf))
                assert float(controls[name] or "nan") == pytest.approx(in_use, rel=1e-5, nan_ok=True), name
            elif isinstance(control, Table):
                for r, row in enumerate(control.read(state[name]) or scene.supplied[name]):
                    assert [float(controls[f"{name}-{r}-{c}"]) for c in range(len(row))] == pytest.approx(row, rel=1e-5)
            elif name in controls:
                assert controls[name] == state[name], name

    def walk_back(self):
        """Undo meets every state again, in reverse. An entry may change the question and leave the state alone."""
        undo, met = self.page.get_by_role("button", name="Undo", exact=True), [self.state()]
        while undo.is_enabled() and len(met) < len(self.states):
            self.page.keyboard.press("Control+z")
            if (state := self.state()) != met[-1]:
                met.append(state)
                self.assert_shows(state)
        assert [self.demo.changes(state) for state in reversed(met)] == list(map(self.demo.changes, self.states))

    def pick(self, selector):
        found = self.page.locator(selector).all()
        if not found:
            return None
        node = self.rng.choice(found)
        node.evaluate("node => node.scrollIntoView({ block: 'center' })")
        return node

    def press(self, node, **where):
        (node.tap if self.by_touch else node.click)(**where)

    def stroke(self, start, end):
        if self.by_touch:
            swipe(self.page, start, end)
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=5)
            self.page.mouse.up()

    def drag_handle(self):
        if not (handle := self.pick(".handle")):
            return False
        (x, y), before = centre(handle), self.states[-1]
        dx, dy = (self.rng.choice([-1, 1]) * self.rng.uniform(15, 60) for _ in "xy")
        self.stroke((x, y), (x + dx, y + dy))
        after = self.state()
        # Of handles that lie on top of each other, any may take the press. The one that did has the focus.
        label = self.page.evaluate("document.activeElement.ariaLabel").rpartition(" at ")[0]
        self.log[-1] += f" {label} by {dx:.0f}, {dy:.0f}"
        (panel, old), (_, new) = (self.handle_at(state, label) for state in (before, after))
        for target, start, end, way, axis in (
            (old.moves_x, old.x, new.x, dx, panel.x),
            (old.moves_y, old.y, new.y, -dy, panel.y),
        ):
            if target:
                self.assert_moved(target, after, start, end, way, axis)
        name = old.moves_x[0] if isinstance(old.moves_x, tuple) else ""
        if isinstance(control := self.demo.controls.get(name), Points):
            rows = [list(control.read(s[name]) or self.scene(s).supplied[name]) for s in (before, after)]
            others = [write_rows(each[: old.moves_x[1]] + each[old.moves_x[1] + 1 :]) for each in rows]
            assert others[0] == others[1], "another point moved"
        return None

    def handle_at(self, state, label):
        return next((p, handle) for p in self.scene(state).panels for handle in p.handles if handle.label == label)

    def assert_moved(self, target, state, start, end, way, axis):
        """It went the pointer's way, unless it was at its end or a slider's next stop was further off."""
        control = self.demo.controls[target if isinstance(target, str) else target[0]]
        bounds = control.describe()["bounds"]
        low, high = bounds[0] if isinstance(target, str) or target[2] >= len(bounds) else bounds[target[2]]
        low, high, span = max(low, axis.low), min(high, axis.high), axis.high - axis.low
        start = min(max(start, low), high)
        if isinstance(control, Slider):
            assert (end - start) * math.copysign(1, way) > -max(0.02 * span, control.step / 2), (
                f"{target} moved the wrong way"
            )
        elif (high - start if way > 0 else start - low) > 0.01 * span:
            assert (end - start) * way > 0, f"{target} did not follow the pointer, at {self.demo.changes(state)}"

    def slide(self):
        if not (slider := self.pick(f"input[type=range]{_USABLE}")):
            return False
        box, (_, y) = slider.bounding_box(), centre(slider)
        self.stroke(*((box["x"] + box["width"] * self.rng.uniform(0.05, 0.95), y) for _ in "ab"))
        assert slider.bounding_box()["y"] == pytest.approx(box["y"], abs=1.5), "the slider moved under the pointer"
        return None

    def press_keys(self):
        if not (node := self.pick(f":is(input[type=range], .handle){_USABLE}")):
            return False
        key = self.rng.choice(["ArrowLeft", "ArrowRight", "ArrowUp", "End", "Home"])
        # On a handle, Home and End scroll the page, which would still be gliding during the next action.
        node.press(key if key.startswith("Arrow") or node.get_attribute("type") == "range" else "ArrowDown")
        return None

    def press_button(self):
        node = self.pick(
            f".side :is(.buttons, .presets) button{_USABLE}:not(.undo, .redo, .data button:text-is('Your own data'))"
        )
        label, place, before = node.inner_text(), node.bounding_box(), self.states[-1]
        self.log[-1] += f" {label}"
        was_mine = not self.page.locator("button:text-is('Back to my data'):enabled").count()
        self.press(node)
        after = self.state()
        again = self.page.locator(".side").get_by_role("button", name=label, exact=True)
        assert again.bounding_box() == pytest.approx(place, abs=1.5), "the button moved under the pointer"
        keeps_data = label == "Reset" or (
            label in self.demo.presets and not self.demo.brings_data(self.demo.preset(label))
        )
        if keeps_data and was_mine and self.demo.data(after) != self.demo.data(self.demo.defaults):
            assert self.demo.data(after) == self.demo.data(before)

    def choose(self):
        kinds = [name for name, control in self.demo.controls.items() if isinstance(control, Choice | Switch)]
        if not kinds or not (node := self.pick(f".side [name={self.rng.choice(kinds)}]{_USABLE}")):
            return False
        if options := node.locator("option").count():
            node.select_option(index=self.rng.randrange(options))
        else:
            self.press(node)
        return None

    def type_value(self):
        name, slider = self.rng.choice(list(self.demo.sliders.items()))
        if not (box := self.pick(f".slider:has([name={name}]) .exact{_USABLE}")):
            return False
        value = self.rng.uniform(slider.low, slider.high)
        box.fill(str(round(value)) if slider.whole else f"{min(max(float(f'{value:.3g}'), slider.low), slider.high):g}")
        box.blur()
        return None

    def type_in_box(self):
        if not (box := self.pick(f":is(.cells input, textarea){_USABLE}")):
            return False
        is_bar = isinstance(self.demo.controls[box.get_attribute("name").partition("-")[0]], Bars)
        box.fill(str(self.rng.randrange(10) / 100 if is_bar else self.rng.randrange(10)))
        box.blur()
        return None

    def tap_chart(self):
        if not (chart := self.pick(".handles.adds")):
            return False
        box = chart.bounding_box()
        x, y = (box[at] + box[size] * self.rng.uniform(0.15, 0.45) for at, size in (("x", "width"), ("y", "height")))
        (self.page.touchscreen.tap if self.by_touch else self.page.mouse.click)(x, y)
        self.page.wait_for_timeout(450)  # Sooner, the next tap could make a double tap.
        return None

    def paint(self):
        if not (square := self.pick(".paint:visible")):
            return False
        box = square.bounding_box()
        spots = [
            (box["x"] + box["width"] * self.rng.random(), box["y"] + box["height"] * self.rng.random()) for _ in "ab"
        ]
        self.stroke(*spots)
        return None

    def answer_question(self):
        before = self.states[-1]
        self.press(find_button(self.page, "Predict, then reveal"))
        settle(self.page)
        self.press(self.pick(".question li button"))
        self.check()
        self.press(self.page.get_by_role("button", name="Back to my settings"))
        assert self.state() == before

    def present(self):
        before = self.states[-1]
        self.press(find_button(self.page, "Present"))
        for _ in range(self.rng.randint(1, 4)):
            settle(self.page)
            self.page.keyboard.press("PageDown")
            self.page.wait_for_selector(".lesson[aria-busy=false] [data-step]")
        self.page.get_by_role("button", name="Leave").press("Enter")
        assert self.state() == before

    def leave_and_return(self):
        before = self.states[-1]
        was_mine = not self.page.locator("button:text-is('Back to my data'):enabled").count()
        choose_demo(
            self.page, self.rng.choice([demo.id for demo in TOPIC_OF[self.demo.id].demos if demo is not self.demo])
        )
        choose_demo(self.page, self.demo.id)
        after = self.state()
        if was_mine and self.demo.data(after) != self.demo.data(self.demo.defaults):
            assert after == before
        if (more := self.page.locator(".more summary:visible")).count():
            more.click()

    def undo_and_redo(self):
        before = self.states[-1]
        if len(self.states) < 2:
            return False
        self.page.keyboard.press("Control+z")
        self.assert_shows(self.state())
        self.page.keyboard.press("Control+Shift+z")
        assert self.state() == before
        return None
