"""A relay between the browser and a server on loopback, which can be slow and can be cut."""

import queue
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Lock, Thread


class _Link:
    """One direction of the network. All connections share its bandwidth, and 0 megabits a second means no limit."""

    def __init__(self, megabits: float) -> None:
        self._bytes_a_second, self._free_at, self._lock = megabits * 1e6 / 8, 0.0, Lock()

    def read(self, source: socket.socket) -> bytes:
        if not self._bytes_a_second:
            return source.recv(1 << 18)
        # Small pieces let the connections take turns.
        data = source.recv(1 << 14)
        with self._lock:
            sent_at = self._free_at = max(self._free_at, time.monotonic()) + len(data) / self._bytes_a_second
        time.sleep(max(0, sent_at - time.monotonic()))
        return data


class Relay:
    def __init__(self, port: int, round_trip: float, megabits: float) -> None:
        self._server_port, self.round_trip, self._is_cut = port, round_trip, False
        self._up, self._down = _Link(megabits), _Link(megabits)
        self._ends: list[socket.socket] = []
        self._silent: set[socket.socket] = set()
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = self.listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        Thread(target=self._accept, daemon=True).start()

    def cut(self) -> None:
        self._is_cut = True
        while self._ends:
            _close(self._ends.pop())

    def go_silent(self) -> None:
        """The open connections stay open, but carry nothing more, as after a change of network. New ones work."""
        self._silent.update(self._ends)

    def mend(self) -> None:
        self._is_cut = False

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                if self._is_cut:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self._server_port))
                self._ends += [near, far]
                for source, target, link in ((near, far, self._up), (far, near, self._down)):
                    target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    under_way: queue.SimpleQueue[tuple[float, bytes]] = queue.SimpleQueue()
                    Thread(target=self._take, args=(source, link, under_way), daemon=True).start()
                    Thread(target=self._deliver, args=(under_way, target), daemon=True).start()

    def _take(self, source: socket.socket, link: _Link, under_way: "queue.SimpleQueue[tuple[float, bytes]]") -> None:
        with suppress(OSError):
            while data := link.read(source):
                if source not in self._silent:
                    under_way.put((time.monotonic() + self.round_trip / 2, data))
        if source not in self._silent:
            under_way.put((0, b""))

    @staticmethod
    def _deliver(under_way: "queue.SimpleQueue[tuple[float, bytes]]", target: socket.socket) -> None:
        with suppress(OSError):
            while (parcel := under_way.get())[1]:
                time.sleep(max(0, parcel[0] - time.monotonic()))
                target.sendall(parcel[1])
        _close(target)


def _close(end: socket.socket) -> None:
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()


@contextmanager
def relay(port: int, round_trip: float = 0, megabits: float = 0) -> Iterator[Relay]:
    network = Relay(port, round_trip, megabits)
    try:
        yield network
    finally:
        _close(network.listener)
        network.cut()
