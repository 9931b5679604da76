"""A question that asks for people, as what each must satisfy: "Any geologists?" wants "is a geologist"."""

import re

from bioqa.answering.planning.forms import AUX, any_of
from bioqa.lang.english import SINGULAR_AUXILIARIES

_ANYONE = r"(?:any ?one|anybody|some ?one|somebody|every ?one|everybody)(?: else)?"
_HERE = r"(?: here| in (?:the|this|your|our) \w+)?"
_PEOPLE = r"people|persons?|folks|members?|staff|researchers?|colleagues|employees|speakers|authors|experts?"
_ROLES = (
    r"students?|postdocs?|professors?|faculty|engineers?|scientists?|fellows?|alumni|interns?|candidates?|lecturers?"
    r"|doctors?|managers?|advisees|graduates|\w+ists|\w+ians|(?-i:[A-Z]{2,4}s)(?= [a-z])"
)
_KIND_OF_PEOPLE = rf"(?P<noun>(?:(?!(?:{AUX}) )[\w/.'’-]+ ){{0,5}}?(?:{_PEOPLE}|{_ROLES}))(?![\w'])"
_SEEKING = r"(?:i am |i'm |we are )?looking for|i (?:need|want)|find(?: me)?"
_CONTACT = r"some ?one|anyone|people|an? (?:collaborator|expert|speaker|reviewer|supervisor|advis[eo]r|mentor|contact)"

NAMES_PEOPLE = any_of(rf"\b(?:{_PEOPLE}|{_ROLES}|who|{_ANYONE})\b")
NEGATIVE = any_of(r"^(?:\w+ (?:not|never|no)|\w+n't|never|cannot)\b")

# Ways to ask for people, tried in order. Each captures a `topic` to work on, or a `noun` to be and a `rest` to do.
_SHAPES = [
    re.compile(shape, re.IGNORECASE)
    for shape in (
        r"who (?:else )?(?:should|can|could|do|would) (?:i|we) (?:\w+ )+?(?:about|on|for|regarding|with) (?P<topic>.+)",
        r"who (?:here )?(?:can|could) (?:tell|help|comment|advise|speak|talk)(?: me| us| to me)? (?:about|on|with) "
        r"(?P<topic>.+)",
        rf"(?:(?:can|could) you )?(?:recommend|suggest|{_SEEKING}) (?:{_CONTACT}) (?:for|on|in|about) (?P<topic>.+)",
        r"(?:any )?(?:experts?|specialists?) (?:in|on) (?P<topic>.+)",
        r"whose (?:\w+ ){1,2}?(?:is|was|are) (?P<topic>.+)",
        r"whose (?:work|research) (?:involves|covers|concerns|uses|(?:focuses|touches) on|deals with) (?P<topic>.+)",
        r"people (?:who|that) (?P<rest>.+)",
        r"(?:and )?who (?:else )?(?:here |among them |of th(?:em|ose|ese) |in (?:the|this|our) \w+ (?=\w+s\b))?"
        r"(?P<rest>.+)",
        rf"(?:which|how many) of (?:the |these |those )?(?:{_PEOPLE}|these|those|them|you)(?: here)? (?P<rest>.+)",
        rf"(?:which|what|how many|list|name|show(?: me)?|find(?: me)?)(?: all| of)?(?: the)? {_KIND_OF_PEOPLE}"
        r"(?: here)?(?: (?:who|that)\b)?(?P<rest>.*)",
        rf"(?:(?:is there|{AUX}|list|name|show me|do (?:we|you) (?:have|know)|{_SEEKING}) )?{_ANYONE}{_HERE}"
        r"(?: who| that)?(?P<rest>.+)",
        rf"(?:do (?:we|you) have|are there|is there|list|{_SEEKING}) (?:any |an? |all |the )*(?P<noun>.+?)"
        r"(?: (?:who|that) (?P<rest>.+))?$",
        rf"any {_KIND_OF_PEOPLE}(?P<rest>.*)",
    )
]
# "Who can I interview?" asks for people on the topic of the sentence before it.
_ASKS_FOR_A_CONTACT = any_of(
    r"^(?:who|whom) (?:here )?(?:should|can|could|do|would|might) (?:i|we)(?: \w+){1,3}(?: about (?:that|this|it))?$",
    r"^(?:who|any ?one|any \w+|is there anyone)\b.*\b(?:that|this|it|help|talk to|ask|contact|here|suggestions|ideas)$",
    r"^any (?:names|leads|pointers|recommendations)$",
    r"^who (?:here )?(?:would|might|could) (?:fit|suit|be (?:\w+ ){0,2}(?:fit|good|suitable|right|best))$",
)
_BEFORE_A_TOPIC = any_of(
    r"^.*?\b(?:(?:story|article|piece|thesis|phd|project|talk|question|paper|research|course|work\w*|interested) "
    r"(?:about|on|in)|to (?:study|learn about|understand|explore|explain)|help with) ",
    r"^.*?\b(?:i|we) (?:have|need|want) ",
    r"^(?:i'm|i am|we're|we are) \w+ing (?:together |up )?(?:an? )?",
)
_PLURAL_VERBS = SINGULAR_AUXILIARIES | {"study": "studies", "teach": "teaches"}
_BARE_VERBS = any_of(r"^(?:work|use|know|speak|play|like|build|run|hold|live|focus|speciali[sz]e|write|develop)$")
_NO_VERB = any_of(r"^(?:\w+ing|in|at|from|on|of|into|interested|based|affiliated|familiar|\w+ed (?=by))\b")
_ANY_NOUN = any_of(rf"^(?:{_PEOPLE})$")
_PADDING = any_of(
    r"^(?:are there|is there|do (?:we|you) have|here)\b\s*", r",? (?:including .*|past (?:or|and) present)$", r" here$"
)
_PLURAL_NOUN = any_of(rf"\b(?:members|researchers|experts|{_ROLES})\b")


def about(topic: str) -> str:
    return f"works on {topic}"


def wanted_of_people(question: str, preamble: str = "") -> str | None:
    """The predicate, such as "has won a prize". None if the question does not ask for people."""
    text = question.strip(" ?.!")
    if preamble and _ASKS_FOR_A_CONTACT.match(text):
        if re.search(rf"{_ANYONE} who ", preamble) and (wanted := wanted_of_people(preamble)):
            return wanted
        return about(_BEFORE_A_TOPIC.sub("", preamble).strip(" ?.!"))
    for shape in _SHAPES:
        if found := shape.match(text):
            parts = {name: (value or "").strip() for name, value in found.groupdict().items()}
            return about(parts["topic"]) if "topic" in parts else _predicate(parts.get("noun", ""), parts["rest"])
    return None


def _with_article(noun: str) -> str:
    bare = re.sub(r"^(?:the|our|your|all) ", "", noun, flags=re.IGNORECASE)
    return f"{'an' if bare[:1].lower() in 'aeiou' else 'a'} {bare}"


def _singular(phrase: str) -> str:
    """Gives "a postdoc of a lab" for "the postdocs of a lab"."""
    changed = _PLURAL_NOUN.sub(lambda n: "alumnus" if n[0].lower() == "alumni" else n[0].removesuffix("s"), phrase, 1)
    return changed if changed == phrase or "'s " in phrase else _with_article(changed)


def _predicate(noun: str, rest: str) -> str:
    rest = _PADDING.sub("", rest)
    if inverted := re.match(r"(?:does|did|do|has) (.+?) (supervise|advise|mentor)d?$", rest, re.IGNORECASE):
        return f"is {inverted[2].removesuffix('e')}ed by {inverted[1]}"
    verb, _, tail = rest.partition(" ")
    if verb.lower() in ("are", "were"):
        tail = _singular(tail)
    verb = _PLURAL_VERBS.get(verb.lower(), f"{verb}s" if _BARE_VERBS.match(verb) else verb)
    rest = f"has {tail}" if verb == "with" else f"{verb} {tail}".strip()
    if not noun or (_ANY_NOUN.match(noun) and not re.match(r"(?:of|on|in)\b", rest)):
        return f"is {rest}" if _NO_VERB.match(rest) else rest
    being = _singular(noun) if _singular(noun) != noun else _with_article(noun)
    return f"is {being} {rest}".strip() if not rest or _NO_VERB.match(rest) else f"is {being} who {rest}"
