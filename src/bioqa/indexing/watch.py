"""Following the corpus: a sync after each burst of changes."""

import threading
from collections.abc import Callable, Iterator
from pathlib import Path

import watchfiles

from bioqa.schema import IndexReport

# A save through a temporary file, or a copy under way, is over once nothing has changed for this long.
_QUIET_MS = 600
_LONGEST_BURST_MS = 30_000
_TICK_MS = 1000


def follow(
    corpus: Path,
    index: Path,
    sync: Callable[[], IndexReport],
    stop: threading.Event,
    on_result: Callable[[IndexReport | Exception], None],
) -> None:
    """Blocks until `stop` is set. A failed sync is reported, and watching goes on."""
    for expected in _changes(corpus.resolve(), index.resolve(), stop):
        try:
            report = sync()
        except Exception as error:
            on_result(error)
        else:
            if expected or report.added or report.changed or report.removed:
                on_result(report)


def _identity(folder: Path) -> int | None:
    try:
        return folder.stat().st_ino
    except OSError:
        return None


def _changes(corpus: Path, index: Path, stop: threading.Event) -> Iterator[bool]:
    """True after a change. False once watching has (re)started, for what may have changed unseen before."""
    single = corpus.is_file()
    folder = corpus.parent if single else corpus  # A watch on the file itself would be lost when it is replaced.

    def matters(_: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        if single:
            return path == corpus
        return not path.is_relative_to(index) and ".git" not in path.parts[len(folder.parts) :]

    while not stop.is_set():
        if (watched := _identity(folder)) is None:
            stop.wait(_TICK_MS / 1000)
            continue
        bursts = watchfiles.watch(
            folder,
            watch_filter=matters,
            step=_QUIET_MS,
            debounce=_LONGEST_BURST_MS,
            rust_timeout=_TICK_MS,
            yield_on_timeout=True,
            stop_event=stop,
            recursive=not single,
            ignore_permission_denied=True,
        )
        for count, burst in enumerate(bursts):
            if burst or count == 0:
                yield bool(burst)
            if _identity(folder) != watched or (watchfiles.Change.deleted, str(folder)) in burst:
                break
