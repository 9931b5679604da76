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
    for expected in _changes(corpus.absolute(), index.resolve(), stop):
        try:
            report = sync()
        except Exception as error:
            on_result(error)
        else:
            if expected or report.added or report.changed or report.removed:
                on_result(report)


def _place(corpus: Path) -> tuple[Path, Path, int] | None:
    """Where the corpus's path leads now, the folder to watch for it, and that folder's inode."""
    try:
        target = corpus.resolve(strict=True)
        folder = target.parent if target.is_file() else target  # A watch on a file is lost when it is replaced.
        return target, folder, folder.stat().st_ino
    except (OSError, RuntimeError):
        return None


def _changes(corpus: Path, index: Path, stop: threading.Event) -> Iterator[bool]:
    """True after a change. False once watching has (re)started, for what may have changed unseen before."""
    polling = None
    while not stop.is_set():
        if (place := _place(corpus)) is None:
            stop.wait(_TICK_MS / 1000)
            continue
        target, folder, _ = place
        try:
            for count, burst in enumerate(_bursts(target, folder, index, stop, polling)):
                if burst or count == 0:
                    yield bool(burst)
                if _place(corpus) != place or (watchfiles.Change.deleted, str(folder)) in burst:
                    break
        except FileNotFoundError:  # A folder went while the watch was being set up.
            stop.wait(_TICK_MS / 1000)
        except OSError:  # The system has no more watches to give.
            if polling:
                raise
            polling = True


def _bursts(
    target: Path, folder: Path, index: Path, stop: threading.Event, polling: bool | None
) -> Iterator[set[tuple[watchfiles.Change, str]]]:
    """The changes of each burst, and an empty set for each quiet tick."""

    def matters(_: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        if target != folder:
            return path == target
        is_ours = path.is_relative_to(index) and index.is_relative_to(folder)
        return not is_ours and ".git" not in path.parts[len(folder.parts) :]

    return watchfiles.watch(
        folder,
        watch_filter=matters,
        step=_QUIET_MS,
        debounce=_LONGEST_BURST_MS,
        rust_timeout=_TICK_MS,
        yield_on_timeout=True,
        stop_event=stop,
        force_polling=polling,
        recursive=target == folder,
        ignore_permission_denied=True,
    )
