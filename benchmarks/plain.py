"""The usual pipeline, for comparison: word windows, sentence-transformers on torch, flat FAISS, library defaults.

python benchmarks/plain.py build FOLDER INDEX
python benchmarks/plain.py answer QUESTIONS INDEX
"""

import json
import re
import sys
import time
from pathlib import Path

import faiss
import torch
from sentence_transformers import CrossEncoder, SentenceTransformer
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
WINDOW, OVERLAP = 80, 15
RERANKED, READ, LONGEST_SPAN = 20, 3, 30
NOT_PROSE = ("<!--.*?-->", r"<script\b.*?</script>", r"<style\b.*?</style>", "<[^>]+>", r"\]\([^)]*\)")


def windows(path: Path) -> list[str]:
    text = path.read_bytes().decode(errors="replace")
    words = re.sub("|".join(NOT_PROSE), " ", text, flags=re.DOTALL | re.IGNORECASE).split()
    starts = range(0, len(words) - OVERLAP, WINDOW - OVERLAP) or [0]
    return [" ".join(words[start:][:WINDOW]) for start in starts]


def build(folder: Path, index: Path) -> None:
    texts = [window for path in sorted(folder.rglob("*")) if path.is_file() for window in windows(path)]
    model = SentenceTransformer(EMBEDDER)
    matrix = model.encode(texts, normalize_embeddings=True)
    flat = faiss.IndexFlatIP(matrix.shape[1])
    flat.add(matrix)
    index.mkdir(parents=True)
    (index / "flat").write_bytes(faiss.serialize_index(flat).tobytes())
    (index / "texts").write_text(json.dumps(texts))


class Pipeline:
    def __init__(self, index: Path) -> None:
        self.flat, self.texts = faiss.read_index(str(index / "flat")), json.loads((index / "texts").read_text())
        self.embedder = SentenceTransformer(EMBEDDER)
        self.reranker = CrossEncoder("cross-encoder/ms-marco-MiniLM-L6-v2")
        self.tokenizer, self.reader = (
            loader.from_pretrained("deepset/tinyroberta-squad2")
            for loader in (AutoTokenizer, AutoModelForQuestionAnswering)
        )

    def answer(self, query: str) -> str:
        rows = self.flat.search(self.embedder.encode([query], normalize_embeddings=True), RERANKED)[1][0]
        ranked = self.reranker.rank(query, [self.texts[row] for row in rows if row != -1], return_documents=True)
        margin, span = max(self.read(query, hit["text"]) for hit in ranked[:READ])
        return span if margin > 0 else ""

    @torch.inference_mode()
    def read(self, query: str, text: str) -> tuple[float, str]:
        tokens = self.tokenizer(query, text, truncation="only_second", return_tensors="pt")
        logits = self.reader(**tokens)
        sums = logits.start_logits[0][:, None] + logits.end_logits[0][None]
        in_text = torch.tensor([part == 1 for part in tokens.sequence_ids()])
        allowed = (in_text[:, None] & in_text[None]).triu().tril(LONGEST_SPAN - 1)
        first, last = divmod(int(sums.masked_fill(~allowed, -torch.inf).argmax()), len(sums))
        offsets = tokens.encodings[0].offsets
        return float(sums[first, last] - sums[0, 0]), text[offsets[first][0] : offsets[last][1]]


def answer(questions: Path, index: Path) -> None:
    pipeline = Pipeline(index)
    with questions.open(encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            clock = time.perf_counter()
            span = pipeline.answer(" ".join((*row.get("history", ()), row["question"])))
            print(json.dumps({"answer": span, "elapsed_ms": (time.perf_counter() - clock) * 1000}))


if __name__ == "__main__":
    {"build": build, "answer": answer}[sys.argv[1]](*map(Path, sys.argv[2:]))
