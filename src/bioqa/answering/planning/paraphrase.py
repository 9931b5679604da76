"""A question in the plain wording that the models know best."""

import re

from bioqa.answering.planning.forms import PERSON, is_a_question

_P = re.escape(PERSON)
# Applied in order. Each puts an idiom of careers and education into the words that bios themselves use.
_PLAINER = tuple(
    (re.compile(idiom, re.IGNORECASE), plain)
    for idiom, plain in (
        (rf"^(?:what is )?{_P}(?:'s)? alma mater", f"Where did {PERSON} graduate from"),
        (r"\b(?:go to|attend) (?:college|uni)\b(?! (?:for|in|at))", "get a bachelor's degree"),
        (r"\b(?:go to|attend) grad(?:uate)? school\b", "get a graduate degree (master's or PhD)"),
        (r"\b(?:do|complete|finish) (?:\S+ )?undergrad(?:uate)?(?: degree| studies)?\b", "get a bachelor's degree"),
        (r"\b(?:first|undergrad(?:uate)?) degree\b", "bachelor's degree"),
        (r"\bundergrad\b", "undergraduate"),
        (r"\bdoctorate\b", "PhD"),
        (rf"^(?:which|what) (?:room|office) .*{_P}.* in$", f"What is {PERSON}'s office"),
        (r"\bmother tongue\b", "native language"),
        (rf"^what does {_P} do for (?:a living|work)\b", f"What is {PERSON}'s job"),
        (rf"^what is {_P}'s (?:current )?(?:affiliation|employer|institution)\b", f"Where does {PERSON} work"),
        (r"\b(?:these days|nowadays|at the moment|right now)\b", "now"),
        (r"^(?:and|but) ", ""),
    )
)
_KEYWORDS = re.compile(rf"^{_P}(?:'s)? ([\w' -]+)$|^([\w' -]+?)(?: of)? {_P}$")


def plainly(template: str) -> str:
    text = template.strip(" ?.!")
    for idiom, plain in _PLAINER:
        text = idiom.sub(plain, text)
    if not is_a_question(text) and (keywords := _KEYWORDS.match(text)):
        text = f"What is {PERSON}'s {keywords[1] or keywords[2]}"
    return f"{text[:1].upper()}{text[1:]}?"
