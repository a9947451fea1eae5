"""Saves and key presses, as one stream of events for `watch`."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import watchfiles

# Long enough to cover an editor's several writes for one save.
_QUIET_MILLISECONDS = 15


@dataclass(frozen=True)
class Saved:
    """With no paths: watching has begun, and something may have changed just before."""

    paths: frozenset[Path]


Event = Saved | str


class Events:
    def __init__(self) -> None:
        self._pending: list[Event] = []
        self._lock = threading.Lock()
        #: Set by a save or by the quit key, after which a running verdict is not wanted.
        self.urgent = threading.Event()
        #: Set by any event.
        self.waiting = threading.Event()
        self._stop = threading.Event()

    def take(self) -> list[Event]:
        """Wait for an event, and give all that have come."""
        while not self.waiting.wait(0.5):  # Windows delivers Ctrl-C only between waits.
            pass
        with self._lock:
            events, self._pending = self._pending, []
            self.urgent.clear()
            self.waiting.clear()
        return events

    @contextmanager
    def listening(self, paths: list[Path]) -> Iterator[None]:
        files = threading.Thread(target=self._watch_files, args=[paths], daemon=True)
        with _unbuffered_keys():
            files.start()
            threading.Thread(target=self._read_keys, daemon=True).start()
            try:
                yield
            finally:
                self._stop.set()
                files.join()

    def _put(self, event: Event, urgent: bool) -> None:
        with self._lock:
            self._pending.append(event)
            self.waiting.set()
            if urgent:
                self.urgent.set()

    def _watch_files(self, paths: list[Path]) -> None:
        # Folders are watched and not files, so an editor that saves by renaming is seen too.
        changes = watchfiles.watch(
            *paths,
            watch_filter=lambda _, path: _is_source(Path(path)),
            step=_QUIET_MILLISECONDS,
            debounce=500,
            rust_timeout=500,
            yield_on_timeout=True,
            stop_event=self._stop,
            ignore_permission_denied=True,
        )
        for number, changed in enumerate(changes):
            if changed or not number:
                self._put(Saved(frozenset(Path(path) for _, path in changed)), bool(changed))

    def _read_keys(self) -> None:
        """Ends quietly when there is no input, and watching goes on."""
        with suppress(OSError):
            while key := _read_key():
                self._put(key.lower(), urgent=key.lower() == "q")


def _is_source(path: Path) -> bool:
    return path.suffix.casefold() in {".py", ".toml"} and not path.name.startswith(".")


def _read_key() -> str:
    if sys.platform == "win32" and os.isatty(0):
        import msvcrt

        return msvcrt.getwch().replace("\x03", "q")
    return os.read(0, 1).decode(errors="replace")


@contextmanager
def _unbuffered_keys() -> Iterator[None]:
    """Deliver each key without waiting for Enter."""
    if sys.platform == "win32" or not os.isatty(0):
        yield
        return
    import termios
    import tty

    before = termios.tcgetattr(0)
    tty.setcbreak(0)
    try:
        yield
    finally:
        with suppress(termios.error):  # The terminal may be gone.
            termios.tcsetattr(0, termios.TCSADRAIN, before)
