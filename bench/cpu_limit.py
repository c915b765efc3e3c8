"""Holds a server to one core, or to a part of one, with no need for root. Needs Linux and two cores."""

import ctypes
import multiprocessing
import os
import signal
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.synchronize import Event
from pathlib import Path

import psutil

from bench.harness import APP, ROOT, WARM, Server, serving

PERIOD = 0.1
"""In seconds. Linux gives a container its share of the CPU in periods of this length."""


@contextmanager
def on_one_core(command: Sequence[str] = APP, *options: str, folder: Path = ROOT) -> Iterator[Server]:
    """The server gets the first core, and whatever measures it gets the rest."""
    cores = sorted(os.sched_getaffinity(0))
    ours = [psutil.Process(), *psutil.Process().children(recursive=True)]
    with ExitStack() as stack:
        stack.callback(_pin, ours, cores)
        os.sched_setaffinity(0, cores[:1])
        server = stack.enter_context(serving(command, *options, folder=folder, env=WARM))
        _pin(ours, cores[1:])
        yield server


def _pin(processes: list[psutil.Process], cores: list[int]) -> None:
    for process in processes:
        with suppress(psutil.Error, OSError):
            for thread in process.threads():
                os.sched_setaffinity(thread.id, cores)


@contextmanager
def limited(pid: int, share: float) -> Iterator[None]:
    """Treats a process as a container's quota would: once it has used its share of a period, it stops until the next."""
    context = multiprocessing.get_context("spawn")
    has_begun, has_ended = context.Event(), context.Event()
    # A process of its own keeps better time than a thread beside the busy students would.
    keeper = context.Process(target=_keep_to_share, args=(pid, share, has_begun, has_ended), daemon=True)
    keeper.start()
    try:
        if not has_begun.wait(60):
            raise RuntimeError("the CPU limit did not start")
        yield
    finally:
        has_ended.set()
        keeper.join()
        os.kill(pid, signal.SIGCONT)


def _keep_to_share(pid: int, share: float, has_begun: Event, has_ended: Event) -> None:
    quota, allowed, end = share * PERIOD, cpu_seconds(pid), time.monotonic()
    has_begun.set()
    while not has_ended.is_set():
        # Time that was not used is lost, and any that was overdrawn is owed.
        allowed, end = min(allowed, cpu_seconds(pid)) + quota, end + PERIOD
        while (left := allowed - cpu_seconds(pid)) > 0 and (rest := end - time.monotonic()) > 0:
            time.sleep(min(max(left, 0.001), rest))
        if left <= 0:
            os.kill(pid, signal.SIGSTOP)
            time.sleep(max(0, end - time.monotonic()))
            os.kill(pid, signal.SIGCONT)


def cpu_seconds(pid: int) -> float:
    """From the process's own clock, which is much finer than the ticks that psutil reads."""
    clock = ctypes.c_int()
    if ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise ProcessLookupError(pid)
    return time.clock_gettime(clock.value)


def wait_until_idle(pid: int) -> None:
    """A server that has just started goes on loading and computing for a while."""
    before = -1.0
    while (now := cpu_seconds(pid)) - before > 0.02:
        before = now
        time.sleep(1)
