"""Yes or no: "Yes" needs a passage from which the claim follows. Silence is never "No"."""

import math
from dataclasses import dataclass

from bioqa.answering import cues
from bioqa.answering.claims import claim_of_yes
from bioqa.answering.inquiry import Evidence, Inquiry
from bioqa.answering.planning.forms import PERSON
from bioqa.answering.planning.plan import Plan
from bioqa.answering.relations import asked_relation, is_tied_otherwise
from bioqa.answering.voice import spoken
from bioqa.answering.weights import probability
from bioqa.store import StoredPassage

_CHECKED = 4
_STRICTER = 0.7


@dataclass
class Support:
    passage: StoredPassage
    probability: float

    def is_enough(self, caution: float) -> bool:
        """A bare "Yes" shows the reader nothing to doubt, so it needs more than an answer in the bio's own words."""
        return self.probability >= math.pow(caution, _STRICTER)


def find_support(inquiry: Inquiry, plan: Plan, evidence: Evidence) -> Support | None:
    """The passage that best supports "Yes", however weakly."""
    hits = [hit for hit in evidence.hits[:_CHECKED] if not cues.would_be_inferred(evidence.units, hit.passage)]
    if not hits or plan.stranger:
        return None
    inquiry.read = len(hits)
    claim = claim_of_yes(plan.template).replace(PERSON, plan.people[0].name if plan.people else "")
    supports = inquiry.models.entailer.support([(spoken(hit.passage), claim) for hit in hits])
    support, hit = max(zip(supports, hits, strict=True), key=lambda pair: pair[0])
    features = cues.word_cues(evidence.units, [hit.passage], evidence.pool) | {"support": support, "cosine": hit.cosine}
    found = Support(hit.passage, probability("yesno", features))
    if is_tied_otherwise(asked_relation(plan.template), evidence.units, evidence.pool):
        found.probability /= 4
    inquiry.weigh(hit.passage, claim, "Yes", features, found.probability)
    return found
