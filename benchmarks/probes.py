"""Measurements from inside bioqa, for compare.py. Each runs as a process of its own and prints one line."""

import functools
import inspect
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnx
from corpora import read_rows

from bioqa import BioQA, Settings
from bioqa.indexing import sync
from bioqa.indexing.vectoriser import Vectoriser
from bioqa.models.cache import GRAPH
from bioqa.models.embedder import Embedder
from bioqa.models.judges import Entailer, Reranker
from bioqa.models.reader import Reader
from bioqa.models.runtime import Network, open_session, usable_cores
from bioqa.models.toolkit import Toolkit
from bioqa.store import open_store
from bioqa.store.sqlite.snapshot import SqliteSnapshot
from bioqa.store.sqlite.vectors import ROWS_AT_ONCE
from bioqa.store.sqlite.writer import SqliteWriter

PASSAGES_EMBEDDED = 2000
# Large enough that the multiply kernel is all that is timed, and small enough to stay in cache.
MATRIX_SIDE, MULTIPLIES, ATTEMPTS = 1024, 100, 5


class Stopwatch:
    """Charges the time spent in some functions to stages. A call made from inside one counts for the outer stage."""

    def __init__(self) -> None:
        self.seconds: Counter[str] = Counter()
        self._thread = threading.local()

    def charge(self, stage: str, owner: object, *names: str) -> None:
        """Without `names`, all of the owner's public functions."""
        public = [name for name, _ in inspect.getmembers(owner, inspect.isfunction) if name[0] != "_"]
        for name in names or public:
            setattr(owner, name, self._timed(stage, getattr(owner, name)))

    def _timed(self, stage: str, function):
        @functools.wraps(function)
        def timed(*arguments, **options):
            if getattr(self._thread, "busy", False):
                return function(*arguments, **options)
            self._thread.busy, began = True, time.perf_counter()
            try:
                return function(*arguments, **options)
            finally:
                self._thread.busy = False
                self.seconds[stage] += time.perf_counter() - began

        return timed

    def shares(self, work) -> tuple[float, str]:
        began = time.perf_counter()
        work()
        total = time.perf_counter() - began
        stages = [*self.seconds.most_common(), ("the rest", max(0.0, total - self.seconds.total()))]
        return total, ", ".join(f"{stage} {seconds / total:.0%}" for stage, seconds in stages)


def build(corpus: Path, index: Path) -> str:
    watch = Stopwatch()
    watch.charge("reading files, with embedding alongside", sync, "scan", "find_changes", "read_changes")
    watch.charge("telling people apart", sync, "_settle_people")
    watch.charge("embedding alone", Vectoriser, "save")
    watch.charge("writing", SqliteWriter)
    total, shares = watch.shares(BioQA(corpus, index).sync)
    return f"{total:.1f} s after start-up: {shares}"


def answer(questions: Path, index: Path) -> str:
    qa, rows, watch = BioQA(index=index), read_rows(questions), Stopwatch()
    rows = [row for row in rows if not row.get("history")]
    qa.warm()
    qa.ask(rows[0]["question"])
    for model in (Embedder, Reranker, Reader, Entailer):
        watch.charge(model.__name__.lower(), model)
    watch.charge("store", SqliteSnapshot)
    total, shares = watch.shares(lambda: [qa.ask(row["question"]) for row in rows])
    return f"a mean of {1000 * total / len(rows):.0f} ms over {len(rows)} opening questions: {shares}"


def multiply_limit(cores: int) -> float:
    """Int8 operations a second, with every core multiplying large matrices in ONNX Runtime's own kernel."""
    shape, chance, kinds = (MATRIX_SIDE, MATRIX_SIDE), np.random.default_rng(0), onnx.TensorProto
    graph = onnx.helper.make_graph(
        [onnx.helper.make_node("MatMulInteger", ["a", "b"], ["c"])],
        "multiply",
        [onnx.helper.make_tensor_value_info("a", kinds.UINT8, shape)],
        [onnx.helper.make_tensor_value_info("c", kinds.INT32, shape)],
        [onnx.numpy_helper.from_array(chance.integers(-127, 127, shape, dtype=np.int8), "b")],
    )
    model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 17)], ir_version=8)
    with tempfile.TemporaryDirectory() as folder:
        onnx.save(model, path := Path(folder) / GRAPH)
        session = open_session(path, threads=1)
    feed, times = {"a": chance.integers(0, 255, shape, dtype=np.uint8)}, []
    with ThreadPoolExecutor(cores) as workers:
        for _ in range(ATTEMPTS):
            began = time.perf_counter()
            list(workers.map(lambda _: len(session.run(None, feed)), range(MULTIPLIES * cores)))
            times.append(time.perf_counter() - began)
    return 2 * MATRIX_SIDE**3 * MULTIPLIES * cores / min(times)


def throughput(index: Path) -> str:
    settings = Settings()
    with open_store(Settings(index=index)).read() as version:
        passages = version.passages_of([person.id for person in version.people(limit=PASSAGES_EMBEDDED)])
    texts = [passage.searched_text for passage in passages[:PASSAGES_EMBEDDED]]
    network = Network("embedder", settings, lambda _: None)
    embedder = Embedder(network, settings)
    embedder.passages(texts[:10])
    began = time.perf_counter()
    embedder.passages(texts)
    seconds = time.perf_counter() - began
    tokens = sum(len(network.tokenizer.encode(text).ids) for text in texts)
    stored = onnx.load(network.folder / GRAPH, load_external_data=False).graph.initializer
    weights = sum(np.prod(w.dims) for w in stored if w.data_type == onnx.TensorProto.INT8 and len(w.dims) == 2)
    reached, limit = 2 * weights * tokens / seconds, multiply_limit(settings.threads or usable_cores())
    return (
        f"{len(texts) / seconds:,.0f} passages and {tokens / seconds:,.0f} tokens a second: {reached / 1e9:,.0f} "
        f"billion int8 operations a second, {reached / limit:.0%} of the {limit / 1e9:,.0f} billion of bare multiplies"
    )


def recall(questions: Path, index: Path) -> str:
    """Against products in NumPy. A passage as close as the exact tenth counts as found, since equal texts tie."""
    embedder = Toolkit(Settings(), lambda _: None).embedder
    queries = np.stack([embedder.query(row["question"]) for row in read_rows(questions)])
    with open_store(Settings(index=index)).read() as version:
        began = time.perf_counter()
        ids = version.nearest(queries[0], version.status.passages)
        loaded = time.perf_counter()
        found = [version.nearest(query, 10) for query in queries]
        milliseconds = 1000 * (time.perf_counter() - loaded) / len(queries)
        parts = (version.vectors(ids[start : start + ROWS_AT_ONCE]) for start in range(0, len(ids), ROWS_AT_ONCE))
        tenth = np.sort(np.concatenate([part @ queries.T for part in parts]), axis=0)[-10:][0]
        hits = [version.vectors(found[n]) @ query >= tenth[n] - 1e-6 for n, query in enumerate(queries)]
    return (
        f"{np.mean(hits):.3f} over {len(queries)} questions and {len(ids):,} passages; it loads in "
        f"{loaded - began:.1f} s, and a search takes {milliseconds:.1f} ms"
    )


if __name__ == "__main__":
    measure = {function.__name__: function for function in (build, answer, throughput, recall)}[sys.argv[1]]
    print(measure(*map(Path, sys.argv[2:])))
