"""HTML: all the text that a visitor sees, with how closely each line belongs to the one before."""

import json
import re
from collections.abc import Iterator
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from bioqa.ingest.documents import TITLE_LEVEL, Block, Draft, UnreadableFile
from bioqa.ingest.formats.plain import BULLET
from bioqa.ingest.limits import too_deep
from bioqa.ingest.text.decoding import tidy
from bioqa.ingest.text.outline import mark_sections
from bioqa.ingest.text.passages import TITLE_WORDS
from bioqa.ingest.text.vocabulary import is_link_labels, is_section_name
from bioqa.lang.sentences import size
from bioqa.settings import Settings

UNSEEN_TAGS = frozenset(
    "head script style noscript template nav svg iframe object canvas video audio select textarea dialog".split()
)
# Classes by which themes hide an element, or mark it as navigation or an icon.
UNSEEN_CLASSES = frozenset(
    """hidden hide d-none sr-only visually-hidden screen-reader-text skip-link navbar navigation menu breadcrumb
    breadcrumbs pagination masthead-menu dropdown-menu toc search-results search-modal material-icons
    powered-by bibtex""".split()
)
BLOCK_TAGS = frozenset(
    """address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form
    h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table tbody td tfoot th thead tr ul""".split()
)
BOLD_TAGS = frozenset({"b", "strong", "heading", "papertitle"})
FEW_WORDS = 5  # A page that shows fewer has not loaded.
MENU_LINKS = 3  # A line of this many links within the site, and nothing else, is a menu.
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_META_HINTS = {"author": "author", "og:site_name": "site name", "og:title": "title", "twitter:title": "title"}
_UNSEEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_SHOWN_WHEN_WIDE = re.compile(r"\b(?:d-(?:sm|md|lg|xl)-|(?:sm|md|lg|xl):)(?:block|inline|flex|grid)")
_NAME_CLASS = re.compile(r"(?:^|[\s_-])(?:name|brand|logo|site-title)(?:$|\s)")
_NESTING_TAG = re.compile(r"<(/?)(?:div|span|section|table|ul|ol|dl|blockquote|article|center)\b", re.IGNORECASE)
_CREDITS = re.compile(r"^(?:©|\(c\) |copyright\b)|\b(?:powered|hosted|generated) by (?:jekyll|hugo|github)", re.I)
_TEMPLATE_CODE = re.compile(r"\{%(?:(?!\{%|%\}).)*+%\}|\{\{(?:(?!\{\{|\}\}).)*+\}\}", re.DOTALL)
_TEMPLATE_COMMENT = re.compile(r"\{%-?\s*comment\s*-?%\}.*?(?:\{%-?\s*endcomment\s*-?%\}|\Z)", re.DOTALL)


def strip_template_code(text: str) -> str:
    """Remove Liquid tags and Hugo shortcodes."""
    return _TEMPLATE_CODE.sub("", _TEMPLATE_COMMENT.sub("", text)) if "{" in text else text


def declared_encoding(content: bytes) -> str:
    """The encoding that a page declares, as browsers widen it: they read euc-kr as cp949. Else UTF-8."""
    import webencodings
    from charset_normalizer.utils import any_specified_encoding

    label = (any_specified_encoding(content) or "").replace("_", "-")
    return str((webencodings.lookup(label) or webencodings.UTF8).codec_info.name)


def read_html(markup: str, settings: Settings) -> Draft:
    _check_nesting(markup, settings)
    tree = LexborHTMLParser(markup)
    draft = _Walker(settings, UNSEEN_CLASSES).walk(tree.body)
    if _is_blank(draft):
        draft = _Walker(settings, UNSEEN_CLASSES - {"hidden", "hide"}).walk(tree.body)  # A script fades the page in.
    mark_sections(draft.blocks)
    draft.hints += _hints(tree)
    draft.links = [link.attributes.get("href") or "" for link in tree.css("a[href], link[rel=canonical]")]
    if _is_blank(draft) and tree.css_first("script") is not None and "<body" in markup.lower():
        raise UnreadableFile("its text is drawn by scripts; save the page from a browser once it has loaded")
    return draft


def _is_blank(draft: Draft) -> bool:
    return sum(size(block.text) for block in draft.blocks if not block.label) < FEW_WORDS


def _check_nesting(markup: str, settings: Settings) -> None:
    """The parser's time grows with the square of the depth, so absurd nesting is refused before it starts."""
    depth = 0
    for tag in _NESTING_TAG.finditer(markup):
        depth = max(0, depth - 1) if tag[1] else depth + 1
        if depth > 20 * settings.max_depth:
            raise too_deep(settings)


class _Walker:
    def __init__(self, settings: Settings, unseen_classes: frozenset[str]) -> None:
        self.draft = Draft()
        self._settings, self._unseen_classes = settings, unseen_classes
        self._open: list[str] = []  # The block elements around the current line.
        self._bond = 0
        self._bold = self._link = self._local_links = 0
        self._parts: list[str] = []
        self._has_plain = self._has_unlinked = False

    def walk(self, root: LexborNode | None) -> Draft:
        path: list[LexborNode] = []
        node = root.first_child if root else None
        while node is not None or path:
            if node is None:
                node = path.pop()
                self._leave(node)
            elif node.is_text_node:
                self._text(node.text_content or "")
            elif node.is_element_node and not _is_unseen(node, self._unseen_classes):
                if len(path) >= self._settings.max_depth:
                    raise too_deep(self._settings)
                self._enter(node)
                path.append(node)
                node = node.first_child
                continue
            node = node.next
        self._end_line()
        return self.draft

    def _enter(self, node: LexborNode) -> None:
        tag = node.tag or ""
        if _is_block(node) or tag == "br":
            blank_line = tag == "br" and not "".join(self._parts).strip()
            self._end_line()
            self._bond = min(self._bond, 2 * len(self._open) - (blank_line or tag == "hr"))
            if tag != "br":
                self._open.append("li" if _heads_a_column(node) else tag)  # Either way, no section's heading.
        if tag in BOLD_TAGS:
            self._bold += 1
        elif tag in ("a", "button"):
            self._link += 1
            target = node.attributes.get("href")
            self._local_links += target is not None and ":" not in target
        if (
            tag in ("a", "span")
            and (before := node.prev) is not None
            and before.tag == tag
            and node.attributes.get("class")
        ):
            self._parts.append(" ")  # Buttons and badges are set apart by their style alone.

    def _leave(self, node: LexborNode) -> None:
        tag = node.tag
        if _is_block(node):
            self._end_line()
            self._open.pop()
            self._bond = min(self._bond, 2 * len(self._open))
        if tag in BOLD_TAGS:
            self._bold -= 1
        elif tag in ("a", "button"):
            self._link -= 1

    def _text(self, text: str) -> None:
        for number, line in enumerate(text.split("\n") if "pre" in self._open[-1:] else [text]):
            if number:
                self._end_line()
            self._parts.append(line)
            if any(map(str.isalnum, line)):
                self._has_plain |= not self._bold
                self._has_unlinked |= not self._link

    def _end_line(self) -> None:
        text = tidy("".join(self._parts))
        linked, bold, local_links = not self._has_unlinked, not self._has_plain, self._local_links
        self._parts, self._has_plain, self._has_unlinked, self._local_links = [], False, False, 0
        if not any(map(str.isalnum, text)):
            return
        level = next((_HEADINGS[tag] for tag in self._open[-3:] if tag in _HEADINGS), 0)
        if size(text) <= 2 * TITLE_WORDS and _CREDITS.search(text):
            self.draft.hints.append(("copyright", text))
            return
        is_menu = is_section_name(text) or (local_links >= MENU_LINKS and size(text) <= 4 * local_links)
        if linked and local_links and not level and is_menu:
            return
        bullet = BULLET.match(text)
        item = bool(bullet) or "li" in self._open
        block = Block(text[bullet.end() :] if bullet else text, bond=max(0, self._bond), item=item, bold=bold)
        block.label = is_link_labels(text) and (linked or not (level or item or is_section_name(text)))
        if size(text) <= 1.5 * TITLE_WORDS and not block.label:
            opens_paragraph = self._open == ["p"] and self._bond <= 0
            block.level = level or (TITLE_LEVEL if bold and opens_paragraph and not is_section_name(text) else 0)
        self.draft.blocks.append(block)
        self._bond = 2 * len(self._open)


def _is_block(node: LexborNode) -> bool:
    """A link around blocks is a card, and holds them together."""
    return node.tag in BLOCK_TAGS or (node.tag == "a" and any(child.tag in BLOCK_TAGS for child in node.iter()))


def _heads_a_column(node: LexborNode) -> bool:
    if node.tag != "th" or node.parent is None:
        return False
    return [cell.tag for cell in islice(node.parent.iter(), 2)] == ["th", "th"]


def _is_unseen(node: LexborNode, unseen_classes: frozenset[str]) -> bool:
    if node.tag in UNSEEN_TAGS:
        return True
    attributes = node.attributes
    if "hidden" in attributes or attributes.get("role") in ("navigation", "dialog", "search"):
        return True
    classes = attributes.get("class") or ""
    if not unseen_classes.isdisjoint(classes.split()) and not _SHOWN_WHEN_WIDE.search(classes):
        return True
    return _UNSEEN_STYLE.search(attributes.get("style") or "") is not None


def _hints(tree: LexborHTMLParser) -> Iterator[tuple[str, str]]:
    """Where a page names its owner besides its running text."""
    if (title := tree.css_first("title")) is not None:
        yield "title", title.text()
    for meta in tree.css("meta[content]"):
        key = (meta.attributes.get("name") or meta.attributes.get("property") or "").lower()
        if kind := _META_HINTS.get(key) or ("description" if key.endswith("description") else None):
            yield kind, meta.attributes["content"] or ""
    for script in tree.css('script[type="application/ld+json"]'):
        try:
            data = json.loads(script.text())
        except (ValueError, RecursionError):
            continue
        if isinstance(data, dict) and data.get("@type") == "Person" and isinstance(data.get("name"), str):
            yield "metadata", data["name"]
    named = [
        node for node in tree.css("[class], name") if _NAME_CLASS.search(node.attributes.get("class") or node.tag or "")
    ]
    yield from (("banner", node.text(separator=" ")) for node in named[:2])
    yield from (("picture", image.attributes["alt"] or "") for image in tree.css("img[alt]")[:2])
    yield from (("bold", node.text()[:80]) for node in tree.css("b, strong, u, em")[:500])
