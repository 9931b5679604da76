"""The question tagger that ships in the package. `training/questions` makes it."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from bioqa.errors import ModelError
from bioqa.models.runtime import Feed, Floats, open_session

GRAPH = Path(__file__).with_name("parser.onnx")
VOCABULARY = Path(__file__).with_name("parser-vocabulary.txt")
# The model's vocabulary has no capitals, so each token's look is an input of its own.
SHAPES = ("other", "lower", "title", "upper", "mixed", "digits")
# As many as the model has positions for, which is more than a message of the usual limit has.
MOST_TOKENS = 512

Range = tuple[int, int]


@dataclass(frozen=True)
class Tagging:
    words: list[Range]
    logits: Floats
    """A row for each word, and a column for each label."""


def load_vocabulary(path: Path) -> Any:
    from tokenizers import BertWordPieceTokenizer

    tokenizer = BertWordPieceTokenizer(str(path), lowercase=True)
    tokenizer.enable_truncation(MOST_TOKENS)
    return tokenizer


def shape_of(word: str) -> int:
    looks = (word.islower(), word.istitle(), word.isupper(), word.lower() != word.upper(), word.isdigit())
    return looks.index(True) + 1 if any(looks) else 0


def encode(tokenizer: Any, text: str, names: Sequence[Range]) -> tuple[Any, Feed]:
    """`names` are the stretches that spell the name of someone who has a bio."""
    encoding = tokenizer.encode(text)
    words = [(0, 0) if word is None else encoding.word_to_chars(word) for word in encoding.word_ids]
    columns = {
        "ids": encoding.ids,
        "shapes": [shape_of(text[start:end]) for start, end in words],
        "known": [any(start < last and first < end for first, last in names) for start, end in words],
    }
    return encoding, {name: np.array([column], dtype=np.int64) for name, column in columns.items()}


class Tagger:
    def __init__(self) -> None:
        try:
            self._tokenizer, self._session = load_vocabulary(VOCABULARY), open_session(GRAPH, 1)
        except Exception as error:  # Neither library raises anything more specific.
            raise ModelError(f"The question parser could not be loaded: {error}. Install bioqa again.") from error

    def knows(self, word: str) -> bool:
        """Whether its vocabulary holds a word in lower case whole, as it does common words and names."""
        return self._tokenizer.token_to_id(word) is not None

    def tag(self, text: str, names: Sequence[Range]) -> Tagging:
        encoding, feed = encode(self._tokenizer, text, names)
        logits = self._session.run(None, feed)[0][0]
        words, rows = [], []
        for word, tokens in groupby(enumerate(encoding.word_ids), key=lambda token: token[1]):
            if word is not None:
                words.append(encoding.word_to_chars(word))
                rows.append(logits[[position for position, _ in tokens]].mean(axis=0))
        return Tagging(words, np.array(rows, dtype=np.float32).reshape(len(words), logits.shape[1]))


@functools.cache
def shared_tagger() -> Tagger:
    return Tagger()
