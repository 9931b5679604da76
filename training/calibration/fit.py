"""Fit the models that decide between answering and declining: `python -m training.calibration.fit`.

Every question of every set is asked, and each candidate that was weighed for it becomes one example, marked by the
labels. Each model is a logistic regression, so nothing is random. Its figures come from five folds that never share
a person.
"""

import argparse
import json
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
from scipy.optimize import minimize
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.model_selection import GroupKFold

from bioqa import BioQA
from bioqa.answer import calibration
from bioqa.evaluation.wording import holds, is_most_of, words

SETS = Path(__file__).with_name("sets")
# Each model's scores. The sign says which way a score may push: a thousand questions could not be trusted to.
_SPAN = (
    "+strength +margin -behind +lead -overruled +cosine +rerank -rerank_gap +sentence_coverage +coverage "
    "-left_elsewhere -name_missing_anywhere -concept_missing -concept_missing_anywhere -repeats -unnamed "
    "-unlike_noun -wrong_time -wrong_stage +year_stated -years_apart +under_topic +open_ended"
)
_PERSON = (
    "+cosine -cosine_gap +rerank -rerank_gap +leads +coverage +together +coverage_anywhere +sentence_coverage "
    "-name_missing -name_missing_anywhere -concept_missing +stated +stated_name -others_state -unrelated "
    "-tied_otherwise +sole_holder"
)
MODELS = {
    "span": f"{_SPAN} +on_record -off_record",
    "fact": f"{_SPAN} +on_record -off_record +support",
    "item": f"{_SPAN} -margin_gap +like_the_best -has_section",
    "yesno": "+support +cosine +sentence_coverage -name_missing -name_missing_anywhere -concept_missing "
    "-tied_otherwise",
    "explain": "+cosine +rerank +coverage +coverage_anywhere -name_missing_anywhere -topic_missing +no_topic +support",
    "shortlist": _PERSON,
    "who": f"{_PERSON} +support",
    "advice": "+cosine +breadth +profile +rerank +coverage +support -cosine_gap -breadth_gap -profile_gap -rerank_gap "
    "-coverage_gap -support_gap +leads",
}
# The penalty on squared weights of standardised scores.
_SHRINKAGE = 2.0
# While fitting, the entailer checks nearly everyone, whatever the weights that are being replaced would have it do.
_WIDE_DOUBT = {"span": (0.02, 1.0), "shortlist": (0.012, 1.0)}
# What the entailer checked is an example for the cheap model before it, too.
_CHEAPER = {"fact": "span", "who": "shortlist"}


class Example(NamedTuple):
    features: dict[str, float]
    right: bool
    person: str


def is_right(question: dict[str, Any], candidate: dict[str, Any]) -> bool | None:
    """None where the labels do not say."""
    kind, model = question["kind"], candidate["model"]
    belongs = any(holds(words(candidate["person"]), words(name)) for name in question["people"])
    if kind == "unanswerable":
        return False
    if model in ("span", "fact", "item") and kind in ("fact", "items"):
        accepted = question.get("answers") or [wording for item in question["items"] for wording in item]
        said = words(candidate["text"])
        return belongs and any(holds(said, words(one)) or is_most_of(said, words(one)) for one in accepted)
    if model == kind == "yesno":
        return question["answers"] == ["yes"]
    if model == "explain" and kind in ("explain", "fact"):
        return belongs
    if model in ("shortlist", "who", "advice") and kind == "who":
        return None if candidate["person"] in question.get("maybe", []) else belongs
    return None


def examples(folder: Path, indexes: Path) -> Iterator[tuple[str, Example]]:
    with BioQA(folder / "corpus", index=indexes / folder.name) as qa:
        qa.sync()
        for line in (folder / "questions.jsonl").read_text(encoding="utf-8").splitlines():
            question = json.loads(line)
            explanation: Any = qa.ask(question["question"], question.get("history"), explain=True).explanation
            # Where there are several questions or conditions, the labels do not say what meets each of them.
            if len({candidate["claim"] for candidate in explanation["weighed"]}) > 1:
                continue
            for candidate in explanation["weighed"]:
                if (right := is_right(question, candidate)) is not None:
                    example = Example(candidate["features"], right, f"{folder.name}/{candidate['person_id']}")
                    yield candidate["model"], example
                    if candidate["model"] in _CHEAPER:
                        yield _CHEAPER[candidate["model"]], example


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
    signs, names = zip(*((item[0], item[1:]) for item in MODELS[model].split()), strict=True)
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
    parser.add_argument("--indexes", type=Path, metavar="DIR", help="keep the sets' indexes here, to use them again")
    kept = parser.parse_args().indexes
    by_model = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, patch.object(calibration, "DOUBT", _WIDE_DOUBT):
        for folder in sorted(SETS.iterdir()):
            for model, example in examples(folder, kept or Path(scratch)):
                by_model[model].append(example)
    fitted = {model: fit(model, by_model[model]) for model in MODELS}
    Path(calibration.__file__).with_name("weights.json").write_text(json.dumps(fitted, indent=2) + "\n")


if __name__ == "__main__":
    main()
