"""One short line that says who a person is, taken from the top of their bio."""

import re

from bioqa.ingest.documents import Block
from bioqa.ingest.text.vocabulary import names_a_role, words_of
from bioqa.lang.sentences import sentences, size
from bioqa.names.normalise import fold

HEADLINE_CHARS = 140  # One line of a list of people.
SEARCHED_BLOCKS = 12
OPENING_WORDS = 7  # A shorter sentence is a greeting or a caption.

_IS_A = re.compile(r"\b(?:I am|I['’]m|is|was) (?:currently |now )?(?:an?|the) (?=\w)")
_ASIDE = re.compile(r",? (?:where|who|whose|which|advised|supervised|working|under the|and I|and a member)\b|;")


def headline_of(blocks: list[Block], name: str) -> str:
    lines = [block for block in blocks[:SEARCHED_BLOCKS] if not (block.label or block.structured or block.text == name)]
    # Once the bio has begun, a past post is not who they are; and after its opening, nor is a bare job title.
    has_begun = is_past_opening = False
    for block in lines:
        is_past_opening |= has_begun and block.level > 0
        text = block.text[:600]
        if post := _stated_post(text, name, has_begun):
            return shorten(post)
        is_sentence = text.endswith(".") or len(text) > HEADLINE_CHARS
        is_post = not (is_sentence or is_past_opening or (has_begun and block.item))
        if is_post and names_a_role(text.replace("Google Scholar", "")):
            post = text.removeprefix(name).lstrip("@ ,:|–—-")
            return shorten(post[1:-1] if post.startswith("(") and post.endswith(")") else post)
        has_begun |= is_sentence and size(text) > OPENING_WORDS
    first = next((block.text[:400] for block in lines if not block.level), "")
    return shorten(first[: sentences(first)[0][1]]) if first else ""


def _stated_post(text: str, name: str, has_begun: bool) -> str:
    """What follows "I am a" or "Ada Roe is a" in the first sentences of a paragraph."""
    for start, end in sentences(text)[:2] if _IS_A.search(text) else ():
        said = _IS_A.search(text, start, end)
        if said is None or (said[0].startswith("was") and (has_begun or start)):
            continue
        rest = text[said.end() : end]
        is_own = said[0].startswith("I")
        if (is_own or _is_about(text[start : said.start()], name)) and (
            names_a_role(rest) or not (is_own or has_begun)
        ):
            return _ASIDE.split(rest)[0]
    return ""


def _is_about(subject: str, name: str) -> bool:
    """Whether the words before "is a" are the person, and not their mother or their project."""
    words = words_of(re.split(r"[(,]", subject)[0])
    own = set(words_of(name))
    is_named = not own.isdisjoint(words) and "s" not in words[1:] and len(words) <= len(own) + 4
    return is_named or words in (["he"], ["she"]) or (len(words) == 1 and words[0][:3] == fold(name)[:3])


def shorten(text: str) -> str:
    if len(text) > HEADLINE_CHARS:
        clause = text.rfind("; ", HEADLINE_CHARS // 3, HEADLINE_CHARS)
        text = text[:clause] if clause > 0 else text[: HEADLINE_CHARS - 1].rsplit(" ", 1)[0].rstrip(",;:") + "…"
    text = text.rstrip(",;: ").removesuffix(".") if not re.search(r"\.\w{1,4}\.$", text) else text
    return text[:1].upper() + text[1:]
