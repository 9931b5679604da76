"""Questions turned into the claims that their answers make, for the entailer to check against a passage."""

import re

from bioqa.answering.planning.forms import PERSON
from bioqa.lang.english import AUXILIARIES, PREPOSITIONS

_AUX = "|".join(sorted(AUXILIARIES))
_WH = re.compile(
    rf"^(?:and |but )?(?:(?P<preposition>{'|'.join(sorted(PREPOSITIONS))}) )?"
    r"(?P<wh>who|whom|whose|what|which|when|where|why|how)\b ?(?P<rest>.*)",
    re.IGNORECASE,
)
_INVERSION = re.compile(rf"^(?P<noun>(?:\S+ ){{0,5}}?)(?P<verb>{_AUX}) (?P<clause>.+)", re.IGNORECASE)
_SUBJECT = re.compile(rf"((?:{re.escape(PERSON)}|(?:the|that|this) \S+|\S+?)(?:'s \S+)?) (.+)")
_BEING = ("is", "are", "was", "were")


def _uninverted(verb: str, clause: str) -> str:
    """ "did", "she leave" as "she did leave"."""
    found = _SUBJECT.fullmatch(clause)
    if not found:
        return f"{clause} {verb}"
    if verb == "does" and found[2].startswith("have "):
        return f"{found[1]} has {found[2].removeprefix('have ')}"
    return f"{found[1]} {verb} {found[2]}"


def claim_of_yes(template: str) -> str:
    text = re.sub(r"^(?:and|but) | ever\b", "", template.strip(" ?.!"), flags=re.IGNORECASE)
    if true_that := re.match(r"is it true that (.+)", text, re.IGNORECASE):
        return f"{true_that[1]}."
    verb, _, clause = text.partition(" ")
    return _uninverted(verb.lower().removesuffix("n't"), clause) + "."


def claim_of_answer(template: str, answer: str) -> str:
    text = template.strip(" ?.!")
    asked = _WH.match(text)
    if not asked:
        in_place = re.sub(r"\b(?:what|which|whom?)\b", lambda _: answer, text, count=1, flags=re.IGNORECASE)
        return f"{in_place}." if in_place != text else f"{text}: {answer}."
    wh, rest = asked["wh"].lower(), asked["rest"]
    inverted = _INVERSION.match(rest)
    if not inverted or PERSON in inverted["noun"]:
        return f"{answer} {rest}." if wh in ("who", "what") else f"The {rest}: {answer}."
    noun, verb, clause = inverted["noun"].strip(), inverted["verb"].lower(), inverted["clause"]
    joint = asked["preposition"] or {"where": "at", "when": "in", "why": "because of"}.get(wh, "")
    if wh == "how":
        counted = noun.partition(" ")[2] if noun.startswith(("many ", "much ")) else ""
        answer = f"{answer} {counted}".strip() if counted not in answer else answer
        joint = {"long": "for", "": "by"}.get(noun, "")
    if clause.rpartition(" ")[2] in PREPOSITIONS or answer.partition(" ")[0].lower() in PREPOSITIONS:
        joint = ""
    if verb in _BEING and not clause.startswith(f"{PERSON} "):
        last = clause.rpartition(" ")
        closing = last[2] in PREPOSITIONS or last[2] in ("called", "based", "born", "held", "accepted", "published")
        statement = f"{last[0]} {verb} {last[2]}" if closing else f"{clause} {verb}"
    else:
        statement = _uninverted(verb, clause)
    named = f"the {noun} " if noun and wh in ("what", "which") and not noun.startswith(("kind", "type", "sort")) else ""
    return " ".join(f"{statement} {joint} {named}{answer}.".split())
