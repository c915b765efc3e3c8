import time
from threading import Event, Timer

from dashboard.frames import sweeps, warm_up
from pages.course.chapter import DEMOS

DEGREE = DEMOS["degree"]


def test_after_the_warm_up_a_first_visit_computes_nothing(monkeypatch):
    sweeps.forget()
    monkeypatch.setattr(warm_up, "DEMOS", {"degree": DEGREE})
    monkeypatch.setattr(warm_up, "QUIET_SECONDS", 0)
    warm_up.run(Event())
    monkeypatch.delattr(sweeps, "render")
    renderer = sweeps.Renderer()
    assert renderer.single(DEGREE, DEGREE.defaults)
    assert renderer.single(DEGREE, DEGREE.state(DEGREE.words.question.revealed))
    assert renderer.whole_sweep(DEGREE, DEGREE.defaults, DEGREE.lead)


def test_each_request_of_a_visitor_puts_the_warm_up_off(monkeypatch):
    times, stop = [], Event()

    def work():
        for _ in range(3):
            times.append(time.monotonic())
            warm_up.postpone()
            yield True

    monkeypatch.setattr(warm_up, "_work", work)
    monkeypatch.setattr(warm_up, "QUIET_SECONDS", 0.05)
    warm_up.run(stop)
    assert times[2] - times[0] >= 0.09

    monkeypatch.setattr(warm_up, "QUIET_SECONDS", 600)
    Timer(0.05, stop.set).start()
    warm_up.run(stop)
    assert len(times) == 3
