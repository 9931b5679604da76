"""One question being answered: what it works with, and what it has found on the way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bioqa.answering.planning.forms import PERSON
from bioqa.answering.planning.plan import Plan
from bioqa.answering.query import Unit, analyse
from bioqa.answering.retrieval import RERANKED, Hit, Retriever
from bioqa.answering.weights import Features
from bioqa.lang.terms import terms
from bioqa.models.toolkit import Toolkit
from bioqa.settings import Settings
from bioqa.store import Snapshot, StoredPassage

# A name that more people than this hold does not narrow a search.
_MOST_HOLDERS = 8
# Among more passages than this, the first stage misses often enough to rerank and read more of them.
LONG_BIO = 100
# What the earlier questions count for beside a follow-up that has no words of its own. The more it has, the less.
_TRAIL_WEIGHT = 0.8
# "Study" mostly frames a topic, but after "where" it asks about education.
_PLACE_OF_STUDY = re.compile(r"^(where did \S+ )study(?=\W*$)", re.IGNORECASE)
_LANDMARK = re.compile(r"\b(?:before|after|once|since)\b.+", re.IGNORECASE)


@dataclass
class Evidence:
    units: list[Unit]
    hits: list[Hit]
    """Reranked, best first."""
    pool: list[StoredPassage]
    """All that was searched."""


@dataclass
class Inquiry:
    index: Snapshot
    models: Toolkit
    settings: Settings
    retrieved: list[Hit] = field(default_factory=list)
    ranked: list[Hit] = field(default_factory=list)
    weighed: list[dict[str, Any]] = field(default_factory=list)
    read: int = 0

    @property
    def retriever(self) -> Retriever:
        return Retriever(self.index, self.models, self.settings)

    def weigh(self, passage: StoredPassage, claim: str, text: str, features: Features, probability: float) -> None:
        """Record a candidate, for `--explain` and for fitting."""
        scores = {name: round(value, 3) for name, value in features.items()}
        owner = {"person_id": passage.person_id, "person": passage.person, "claim": claim}
        self.weighed.append(owner | {"text": text, "probability": round(probability, 3), "features": scores})

    def gather(self, plan: Plan) -> Evidence:
        """The best passages for a question: its subject's alone, if it has one."""
        scoped = bool(plan.people) and self.settings.scope
        # Among one person's passages their name finds nothing, and favours those that happen to hold it.
        searched = plan.template.replace(f"{PERSON}'s", "their").replace(PERSON, "they") if scoped else plan.question()
        units = analyse(_PLACE_OF_STUDY.sub(r"\1get educated", searched), self.index)
        # In "before her PhD" the PhD is a landmark, and the answer belongs to some other step.
        landmark = _LANDMARK.search(searched)
        if landmark and (steps := {unit.concept for unit in analyse(landmark[0], self.index)} - {None}):
            units = [replace(unit, concept=None) if unit.concept in steps else unit for unit in units]
        vector = self.models.embedder.query(searched)
        owners = [person.id for person in plan.people] if scoped else self._holders(units)
        pool = self.index.passages_of(owners) if owners else self.retriever.propose(vector, units)
        if plan.stranger:
            name = f" {' '.join(terms(plan.stranger))} "
            pool = [passage for passage in pool if name in f" {passage.terms} "]
        hits = self.retriever.score(vector, units, pool)
        if plan.trail and scoped:
            hits = self.retriever.lean(
                hits, " ".join(plan.trail), _TRAIL_WEIGHT / (1 + sum(u.weight for u in units if u.known) / 10)
            )
        ranked = self.retriever.rerank(plan.question(), hits, RERANKED * (2 if len(pool) > LONG_BIO else 1))
        self.retrieved += hits[:40]
        self.ranked += ranked
        return Evidence(units, ranked, pool)

    def _holders(self, units: Sequence[Unit]) -> list[str]:
        """The few people whose bios hold the rarest proper name in the question."""
        named = [unit for unit in units if unit.proper and unit.known]
        if not named or not self.settings.scope:
            return []
        holders = self.index.people_with(max(named, key=lambda unit: unit.weight).forms)
        return holders if len(holders) <= _MOST_HOLDERS else []
