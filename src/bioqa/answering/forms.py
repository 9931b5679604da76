"""The shapes that questions take, and the kind of answer that each shape wants. No index and no model."""

import re

from bioqa.english import AUXILIARIES

PERSON = "{person}"
"""Stands for the subject in a question's template."""

_AUX = "|".join(sorted(AUXILIARIES))
_P = re.escape(PERSON)
_ANYONE = (
    r"(?:any ?one|anybody|some ?one|somebody|every ?one|everybody)(?: else)?(?: here| in (?:the|this|your|our) \w+)?"
)
_PEOPLE = r"people|persons|folks|members?|staff|researchers?|colleagues|employees|speakers|authors|experts?"
_ROLES = (
    r"students?|postdocs?|professors?|faculty|engineers?|scientists?|fellows?|alumni|interns?|candidates?|lecturers?"
    r"|doctors?|managers?|advisees|graduates|\w+ists|\w+ians"
)


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns), re.IGNORECASE)


_FILLER = _any(
    r"^(?:(?:hi|hello|hey|thanks|thank you|ok|okay|great|cool|nice|so|well|please|sorry|also|oh|hmm)\b[\s,.!]+)+(?=\S)",
    r"^(?:(?:can|could|would) you (?:please )?(?:tell|show|remind) me|do you know|i(?:'d| would) like to know"
    r"|i wonder|i want to know|tell me) (?=(?:who|what|which|when|where|why|how)\b)",
    r"^(?:can|could|would) you (?:please )?(?=tell|list|give|show|summar|compare|find|name|describe|introduce)",
    r",? (?:please|thanks|thank you)(?=[.?!]*$)",
)
_CONTRACTIONS = re.compile(r"\b(who|what|where|when|how)['’]?s\b", re.IGNORECASE)
HELP = _any(
    r"^(?:hi|hello|hey|help|thanks|thank you|good (?:morning|afternoon|evening)|bye|ok|okay)(?: there)?\W*$",
    r"^what (?:can|could|should) (?:i|you) (?:ask|do)(?: you)?(?: here| about)?\W*$",
    r"^(?:who|what) are you\W*$",
    r"^how (?:does this work|do i use this)\W*$",
    r"^\W*$",
)
SUMMARY = _any(
    rf"^(?:(?:and|what about|how about) )?{_P}\W*$",
    rf"^(?:who is|who was|describe|introduce|about|(?:tell me|what do you know|what can you tell me)[\w ]* about) {_P}\W*$",
    r"\b(?:summari[sz]e|summary|overview|intro|introduction|rundown)\b(?! (?:to|course))",
    rf"\b(?:bio|biography|profile|background|info|information) (?:of|for|on|about) {_P}\W*$",
    rf"^(?:what is |tell me about )?{_P}(?:'s)? (?:bio|biography|profile|background|career|story)\W*$",
    r"^(?:tell me )?more\W*$",
)
COMPARISON = _any(r"\b(?:compare|comparison|differ\w*|versus|vs|both|in common|share[ds]?|each|same|similar\w*)\b")
YES_OR_NO = _any(rf"^(?:and |but )?(?:{_AUX})(?:n['’]t)?\b")
WHO = _any(r"^(?:and |but |with |by |to )?(?:who|whom|whose)\b")
ELLIPSIS = re.compile(r"^(?:and |but )?(?:what|how) about |^and (?:for )?|^same for ", re.IGNORECASE)
NAMES_PEOPLE = _any(rf"\b(?:{_PEOPLE}|{_ROLES}|who|{_ANYONE})\b")
COUNT = _any(r"^how many\b")
THING_REFERENCE = _any(r"\b(?:it|its|there|that|this|these|those|then)\b")

# Ways to ask for people. `rest` is what they must satisfy, and `noun` what they must be.
_LISTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"^who (?:else )?(?:should|can|could|do|would) (?:i|we) (?:\w+ )+?(?:about|on|for|regarding|with) (?P<topic>.+)",
        r"^who (?:here )?(?:can|could) (?:tell|help|comment|advise|speak|talk)(?: me| us| to me)? (?:about|on|with) (?P<topic>.+)",
        r"^whose (?:\w+ ){1,2}?(?:is|was|are) (?P<topic>.+)",
        r"^(?:and )?who (?:else )?(?:here |among them |of them |of those |of these |in (?:the|this|our) \w+ (?=\w+s\b))?(?P<rest>.+)",
        rf"^(?:which|how many) of (?:the |these |those )?(?:{_PEOPLE}|these|those|them|you)(?: here)? (?P<rest>.+)",
        rf"^(?:which|what|how many|list|name|show(?: me)?|find(?: me)?)(?: all| of)?(?: the)? (?P<noun>(?:(?!(?:{_AUX}) )[\w/.'’-]+ ){{0,5}}?(?:{_PEOPLE}|{_ROLES}))(?![\w'])"
        r"(?: here)?(?: (?:who|that)\b)?(?P<rest>.*)",
        rf"^(?:(?:is there|does|do|did|has|is|was|can|list|find(?: me)?|name|show me|do (?:we|you) (?:have|know)|i (?:need|want)|(?:i am |i'm |we are )?looking for) )?{_ANYONE}"
        r"(?: who| that)?(?P<rest>.+)",
        r"^(?:do (?:we|you) have|are there|is there|(?:i am |i'm )?looking for|i need|list|find(?: me)?) (?:any |an? |all |the )*(?P<noun>.+?)"
        r"(?: (?:who|that) (?P<rest>.+))?$",
        rf"^any (?P<noun>(?:[\w/.'’-]+ ){{0,4}}?(?:{_PEOPLE}|{_ROLES}))\b(?P<rest>.*)",
    )
]
# "Who can I interview?" asks for people on the topic of the sentence before it.
_ASKS_FOR_A_CONTACT = _any(
    r"^(?:who|whom) (?:here )?(?:should|can|could|do|would|might) (?:i|we) (?:\w+ ?){1,3}(?:about (?:that|this|it))?$",
    r"^(?:who|any ?one|any \w+|is there anyone)\b.*\b(?:that|this|it|help|talk to|ask|contact|here|suggestions|ideas)$",
)
_BEFORE_A_TOPIC = re.compile(
    r"^.*?\b(?:(?:story|article|piece|thesis|phd|project|talk|question|paper|research|course|work\w*|interested) "
    r"(?:about|on|in)|to (?:study|learn about|understand|explore|explain)|help with) |^.*?\b(?:i|we) (?:have|need|want) ",
    re.IGNORECASE,
)
_SENTENCES = re.compile(
    r"(?<=[a-z]{3}[.!?])\s+(?=\w)|(?<=[A-Z]{2}[.!?])\s+|\s+[-–—]\s+(?=who\b)|[,:]\s+(?=wh|how |can |could |does |did |is )"
)
_OPENS_A_QUESTION = _any(rf"^(?:{_AUX}|wh(?:o|om|ose|at|ich|ere|en|y)|how|any\w*|tell|give|list)\b")


def tidy(question: str) -> str:
    """One line, without greetings and politeness, and with contractions spelled out."""
    text = " ".join(question.replace("’", "'").replace(PERSON, "person").split())
    for _ in range(2):
        text = _FILLER.sub("", text)
    return _CONTRACTIONS.sub(r"\1 is", text)


def split_preamble(text: str) -> tuple[str, str]:
    """What leads up to a question, and the question."""
    sentences = _SENTENCES.split(text)
    if (
        len(sentences) > 1
        and not _OPENS_A_QUESTION.match(text)
        and _OPENS_A_QUESTION.match(last := tidy(sentences[-1]))
    ):
        return " ".join(sentences[:-1]), last
    return "", text


def about(topic: str) -> str:
    return f"works on {topic}"


def wanted_of_people(question: str, preamble: str = "") -> str | None:
    """What a question that asks for people wants of them, as a predicate ("has won a prize"). None for other shapes."""
    text = question.strip(" ?.!")
    if preamble and _ASKS_FOR_A_CONTACT.match(text):
        return about(_BEFORE_A_TOPIC.sub("", preamble).strip(" ?.!"))
    for shape in _LISTS:
        if found := shape.match(text):
            parts = {name: (value or "").strip() for name, value in found.groupdict().items()}
            if parts.get("topic"):
                return about(parts["topic"])
            return _predicate(parts.get("noun", ""), parts["rest"])
    return None


_PLURAL_VERBS = {"are": "is", "were": "was", "have": "has", "do": "does", "study": "studies", "teach": "teaches"}
_BARE_VERBS = _any(r"^(?:work|use|know|speak|play|like|build|run|hold|live|focus|speciali[sz]e|write|develop)$")
_NO_VERB = _any(r"^(?:\w+ing|in|at|from|on|of|into|interested|based|affiliated|familiar|\w+ed (?=by))\b")
_ANY_NOUN = _any(rf"^(?:{_PEOPLE})$")
_THERE = _any(r"^(?:are there|is there|do (?:we|you) have|here)\b\s*", r",? including .*$", r" here$")


def _singular(phrase: str) -> str:
    """ "the postdocs of a lab" as "a postdoc of a lab"."""
    changed = re.sub(
        rf"\b(?:members|researchers|experts|{_ROLES})\b",
        lambda noun: "alumnus" if noun[0].lower() == "alumni" else noun[0].removesuffix("s"),
        phrase,
        count=1,
        flags=re.IGNORECASE,
    )
    if changed == phrase or "'s " in phrase:
        return changed
    bare = re.sub(r"^(?:the|our|your|all) ", "", changed, flags=re.IGNORECASE)
    return f"{'an' if bare[0].lower() in 'aeiou' else 'a'} {bare}"


def _predicate(noun: str, rest: str) -> str:
    rest = _THERE.sub("", rest)
    if inverted := re.match(r"(?:does|did|do|has) (.+?) (supervise|advise|mentor)d?$", rest, re.IGNORECASE):
        return f"is {inverted[2].removesuffix('e')}ed by {inverted[1]}"
    verb, _, tail = rest.partition(" ")
    if verb.lower() in ("are", "were"):
        tail = _singular(tail)
    verb = _PLURAL_VERBS.get(verb.lower(), f"{verb}s" if _BARE_VERBS.match(verb) else verb)
    rest = f"has {tail}" if verb == "with" else f"{verb} {tail}".strip()
    described = bool(noun) and not (_ANY_NOUN.match(noun) and not re.match(r"(?:of|on|in)\b", rest))
    if not described:
        return f"is {rest}" if _NO_VERB.match(rest) else rest
    being = _singular(noun) if _singular(noun) != noun else f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"
    return f"is {being} {rest}".strip() if not rest or _NO_VERB.match(rest) else f"is a{being[1:]} who {rest}"
