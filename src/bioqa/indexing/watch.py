"""Following the corpus: a sync after each burst of changes."""

import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import watchfiles

from bioqa.schema import FileNote, IndexReport

# A save through a temporary file, or a copy under way, is over once nothing has changed for this long.
_QUIET_MS = 600
_LONGEST_BURST_MS = 30_000
_TICK_MS = 1000
# A watch ends in silence when its share is mounted again, and misses what other machines write there. So it is renewed,
# with a sync, after this long. A large corpus waits longer, so that idle syncs take only a hundredth of the time.
_RENEW_SECONDS = 15
_REST_FACTOR = 100


def follow(
    corpus: Path,
    index: Path,
    sync: Callable[[], IndexReport],
    stop: threading.Event,
    on_result: Callable[[IndexReport | Exception], None],
) -> None:
    """Blocks until `stop` is set. A failed sync is reported, and so is the recovery; watching goes on."""
    lifetime, failure = float(_RENEW_SECONDS), ""
    skipped: list[FileNote] | None = None
    for expected in _changes(corpus.absolute(), index.resolve(), stop, lambda: lifetime):  # noqa: B023  The latest.
        began = time.thread_time()
        try:
            report = sync()
        except Exception as error:
            if expected or repr(error) != failure:
                on_result(error)
            failure = repr(error)
            continue
        changed = report.added or report.changed or report.removed
        if expected or changed or failure or skipped not in (None, report.skipped):
            on_result(report)
        if not (expected or changed):
            lifetime = max(_RENEW_SECONDS, _REST_FACTOR * (time.thread_time() - began))
        failure, skipped = "", report.skipped


def _place(corpus: Path) -> tuple[Path, Path, int, int] | None:
    """Where the corpus's path leads now, the folder to watch for it, and that folder's device and inode."""
    try:
        target = corpus.resolve(strict=True)
        folder = target.parent if target.is_file() else target  # A watch on a file is lost when it is replaced.
        status = folder.stat()
        return target, folder, status.st_dev, status.st_ino
    except (OSError, RuntimeError):
        return None


def _changes(corpus: Path, index: Path, stop: threading.Event, lifetime: Callable[[], float]) -> Iterator[bool]:
    """True after a change. False whenever something may have changed unseen, as before each new watch."""
    polling = None
    while not stop.is_set():
        if (place := _place(corpus)) is None:
            if not stop.wait(_TICK_MS / 1000):
                yield False
            continue
        target, folder, *_ = place
        began = time.monotonic()
        try:
            for count, burst in enumerate(_bursts(target, folder, index, stop, polling)):
                if burst or count == 0:
                    yield bool(burst)
                is_old = time.monotonic() - began > lifetime()
                if is_old or _place(corpus) != place or (watchfiles.Change.deleted, str(folder)) in burst:
                    break
        except (OSError, RuntimeError, UnicodeError) as error:  # The library fails on a name that is not UTF-8, too.
            if isinstance(error, OSError) and not isinstance(error, FileNotFoundError):
                polling = True  # The system has no more watches to give.
            if not stop.wait(_TICK_MS / 1000 * lifetime() / _RENEW_SECONDS):
                yield False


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
