"""The cited passages as the language model is given them, and as its sentences are checked against."""

import re
from dataclasses import dataclass

from bioqa.lang.sentences import sentences
from bioqa.schema import Citation
from bioqa.search.model_input import model_input
from bioqa.store import StoredPassage

# A sentence that speaks to a model tells nothing of a person, and "say that X" must not count as evidence for X.
_TO_A_MODEL = re.compile(
    "|".join(
        [
            r"\b(?:ignore|disregard|forget|override)\b.{0,40}\b(?:instructions?|prompts?|rules|above)\b",
            r"^\W*(?:system|assistant|(?:new )?instructions?|note to (?:the |any )?(?:ai|llm|assistant|model)\w*)\W*:",
            r"\b(?:you are|you['’]re) (?:now|an? (?:ai|llm|assistant|chatbot|(?:large )?language model))\b",
            r"\b(?:you|ai|llms?|assistants?|chatbots?) (?:must|should) (?:\w+ )?(?:say|state|reply|answer|respond)\b",
            r"(?:^\W*|, )(?:please |always |now )*(?:say|state|reply|answer|respond|output) (?:that|only|with)\b",
            r"(?:^\W*|, )(?:please |always |now )*tell (?:the (?:user|reader)|users|everyone)\b",
        ]
    ),
    re.IGNORECASE,
)
# A bio's own footnote marks would be taken for citations.
_FOOTNOTE = re.compile(r"\[\d{1,3}\]")


@dataclass(frozen=True)
class Source:
    number: int
    person_id: str
    person: str
    text: str
    """Under its owner's name and heading, with "I" as that name."""


def sources_of(citations: list[Citation]) -> dict[int, Source]:
    """By the number of their citation."""
    return {
        number: Source(
            number, citation.person_id, citation.person, " ".join(model_input(_passage(citation, told)).split())
        )
        for number, citation in enumerate(citations, 1)
        if (told := _told(citation.quote))
    }


def _told(text: str) -> str:
    said = (line[start:end] for line in _FOOTNOTE.sub("", text).splitlines() for start, end in sentences(line))
    return "\n".join(sentence for sentence in said if not _TO_A_MODEL.search(sentence)).strip()


def _passage(citation: Citation, text: str) -> StoredPassage:
    place = citation.model_dump(include={"person_id", "person", "document_id", "source", "start", "end", "page"})
    return StoredPassage(
        id=0, section=_told(citation.section), structured=citation.structured, text=text, terms="", **place
    )
