"""Fit the models that decide between answering and declining, and write src/bioqa/answering/weights.json.

    python tools/fit_weights.py INDEX QUESTIONS [INDEX QUESTIONS ...]

Every question is asked, and each candidate that was weighed for it becomes one example, marked by the labels. Each
model is a logistic regression. Its figures come from five folds that never share a person.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.model_selection import GroupKFold

from bioqa import BioQA
from bioqa.answering import weights
from bioqa.evaluation import load_set
from bioqa.evaluation.labels import Labeller, Labels, StaleLabelError
from bioqa.evaluation.wording import holds, is_most_of, words

# Each model's scores. The sign says which way a score may push: a few hundred questions could not be trusted to.
_SPAN = (
    "+strength -behind +lead -overruled +cosine +sentence_coverage -left_elsewhere -concept_missing "
    "-concept_missing_anywhere -repeats -unnamed -unlike_noun -wrong_time -wrong_stage"
)
_PERSON = (
    "+cosine -cosine_gap +rerank -rerank_gap +leads +coverage +together +coverage_anywhere +sentence_coverage "
    "-name_missing -name_missing_anywhere -concept_missing +stated +stated_name -others_state -unrelated +sole_holder"
)
MODELS = {
    "span": ("fact", _SPAN),
    "fact": ("fact", f"{_SPAN} +support"),
    "yesno": ("yesno", "+support +cosine -name_missing -name_missing_anywhere -concept_missing"),
    "shortlist": ("who", _PERSON),
    "who": ("who", f"{_PERSON} +support"),
}
# The penalty on squared weights of standardised scores.
_SHRINKAGE = 1.5


class Example(NamedTuple):
    features: dict[str, float]
    right: bool
    person: str


def is_right(kind: str, labels: Labels, candidate: dict[str, Any]) -> bool | None:
    """None where the labels do not say."""
    labelled, belongs = labels.question.kind, candidate["person_id"] in labels.person_ids
    if labelled == "unanswerable":
        return False
    if kind == "fact" and labels.answers:
        said = words(candidate["text"])
        return belongs and any(holds(said, answer) or is_most_of(said, answer) for answer in labels.answers)
    if kind == labelled == "yesno":
        return labels.question.verdict == "yes"
    if kind == labelled == "who" and candidate["person_id"] not in labels.maybe:
        return belongs
    return None


def examples(index: Path, questions: Path) -> Iterator[tuple[str, Example]]:
    qa = BioQA(index=index)
    labeller = Labeller(qa)
    for question in load_set(questions).questions:
        try:
            labels = labeller.labels(question)
        except StaleLabelError:
            continue
        earlier = []
        for turn in question.history:
            earlier.append(qa.ask(turn, earlier))
        usual, weights.DOUBT = weights.DOUBT, {"span": (0.0, 1.0), "shortlist": (0.008, 1.0)}
        explanation: Any = qa.ask(question.question, earlier, explain=True).explanation
        weights.DOUBT = usual
        kind = explanation["plan"]["kind"]
        # Where there are several conditions, the labels do not say who meets each of them.
        several = len({candidate["claim"] for candidate in explanation["weighed"]}) > 1
        for candidate in () if several and kind == "who" else explanation["weighed"]:
            if (right := is_right(kind, labels, candidate)) is not None:
                yield kind, Example(candidate["features"], right, candidate["person_id"])


def regress(scores: np.ndarray, right: np.ndarray, signs: list[str]) -> tuple[np.ndarray, float]:
    """Weights and bias."""
    mean, spread = scores.mean(axis=0), scores.std(axis=0) + 1e-9
    standard = np.column_stack([(scores - mean) / spread, np.ones(len(scores))])

    def loss(w: np.ndarray) -> tuple[float, np.ndarray]:
        logits, shrunk = standard @ w, np.append(w[:-1], 0)
        value = np.sum(np.logaddexp(0, logits) - right * logits) + _SHRINKAGE * shrunk @ shrunk
        return value, standard.T @ (1 / (1 + np.exp(-logits)) - right) + 2 * _SHRINKAGE * shrunk

    bounds = [(0, None) if sign == "+" else (None, 0) for sign in signs] + [(None, None)]
    w = minimize(loss, np.zeros(standard.shape[1]), jac=True, bounds=bounds).x
    return w[:-1] / spread, float(w[-1] - w[:-1] @ (mean / spread))


def fit(model: str, rows: list[Example]) -> dict[str, float]:
    signs, names = zip(*((item[0], item[1:]) for item in MODELS[model][1].split()), strict=True)
    rows = [row for row in rows if row.features.keys() >= set(names)]
    scores = np.array([[row.features[name] for name in names] for row in rows])
    right = np.array([row.right for row in rows], dtype=float)
    held_out = np.zeros(len(rows))
    for seen, unseen in GroupKFold(5).split(scores, right, [row.person for row in rows]):
        slope, bias = regress(scores[seen], right[seen], list(signs))
        held_out[unseen] = 1 / (1 + np.exp(-(scores[unseen] @ slope + bias)))
    auc, loss = roc_auc_score(right, held_out), log_loss(right, held_out)
    print(f"{model}: {len(rows)} examples, {right.sum():.0f} right; cross-validated AUC {auc:.3f}, log loss {loss:.3f}")
    slope, bias = regress(scores, right, list(signs))
    return {"bias": round(bias, 3)} | {
        n: round(float(w), 3) for n, w in zip(names, slope, strict=True) if abs(w) > 0.001
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="+", type=Path, metavar="INDEX QUESTIONS")
    paths = parser.parse_args().paths
    by_kind = defaultdict(list)
    for index, questions in zip(paths[::2], paths[1::2], strict=True):
        for kind, example in examples(index, questions):
            by_kind[kind].append(example)
    fitted = {model: fit(model, by_kind[kind]) for model, (kind, _) in MODELS.items()}
    Path(weights.__file__).with_name("weights.json").write_text(json.dumps(fitted, indent=2) + "\n")


if __name__ == "__main__":
    main()
