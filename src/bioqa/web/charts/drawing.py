"""A Matplotlib figure whose parts have CSS classes, and whose rows can be links."""

import unicodedata
from itertools import accumulate
from typing import Any, Literal, TypeVar

from lxml import etree
from markupsafe import Markup
from matplotlib.artist import Artist
from matplotlib.patches import Rectangle

from bioqa.plotting import figure_of, svg_of

Link = tuple[tuple[str, str], ...]
"""The attributes of an `<a>`."""
Drawn = TypeVar("Drawn", bound=Artist)

NARROW, WIDE = 310, 770  # Pixels: inside a card on a phone, and on a desktop.
_PIXELS_A_LETTER = 6.7  # On average, in the page's font at the size of charts.css.


class Drawing:
    """`y` is in pixels from the top. `x` runs over `span`, which is the width in pixels unless it is given."""

    def __init__(self, title: str, width: int, height: float, span: tuple[float, float] | None = None) -> None:
        self.width, self._title = width, title
        self._figure = figure_of(width, height)
        self.axes = self._figure.add_axes((0, 0, 1, 1), xlim=span or (0, width), ylim=(height, 0))
        self.axes.set_axis_off()
        self._parts: list[tuple[str, str, Link]] = []

    def styled(self, artist: Drawn, css_class: str, text: str = "", link: Link = ()) -> Drawn:
        artist.set(gid=f"part-{len(self._parts)}", clip_on=False)
        self._parts.append((css_class, "".join(filter(_is_writable, " ".join(text.split()))), link))
        return artist

    def write(
        self, x: float, y: float, text: str, css_class: str, room: float, align: Literal["left", "right"] = "left"
    ) -> None:
        """The words go in afterwards, so that Matplotlib neither reads them as a formula nor needs a font for them."""
        self.styled(self.axes.text(x, y, "x", horizontalalignment=align), f"{css_class} {align}", _cut(text, room))

    def row(self, top: float, height: float, description: str, link: Link) -> None:
        """An area as wide as the picture, with the words that a screen reader or a pointer gets for it."""
        left, right = self.axes.get_xlim()
        area = self.axes.add_patch(Rectangle((left, top), right - left, height, zorder=0))
        self.styled(area, "row", description, link)

    def svg(self) -> Markup:
        drawn = svg_of(self._figure)
        attributes = {"viewBox": drawn.get("viewBox"), "width": str(self.width), "aria-label": self._title}
        svg = etree.Element("svg", attributes | {"class": "chart", "role": "group"})
        for group in drawn.iterfind(".//{*}g[@id]"):
            if group.get("id").startswith("part-") and len(group):
                svg.append(_restyled(group[0], *self._parts[int(group.get("id").removeprefix("part-"))]))
        return Markup(etree.tostring(svg, encoding="unicode", method="html"))


def _restyled(shape: Any, css_class: str, text: str, link: Link) -> Any:
    geometry = {name: " ".join(value.split()) for name, value in shape.attrib.items() if name in ("d", "x", "y")}
    plain = etree.Element(etree.QName(shape).localname, geometry | {"class": css_class})
    if plain.tag == "text":
        plain.text = text
        plain.set("aria-hidden", "true")
    elif text:
        holder = etree.Element("a", dict(link)) if link else etree.Element("g", role="img")
        holder.set("aria-label", text)
        etree.SubElement(holder, "title").text = text
        holder.append(plain)
        return holder
    return plain


def _is_writable(letter: str) -> bool:
    return unicodedata.category(letter) not in ("Cc", "Cs", "Cn")


def _cut(text: str, room: float) -> str:
    widths = (
        1.9 if unicodedata.east_asian_width(letter) in "WF" else 1.25 if letter.isupper() else 1 for letter in text
    )
    fitting = sum(total * _PIXELS_A_LETTER <= room for total in accumulate(widths))
    return text if fitting == len(text) else text[: fitting - 1].rstrip() + "…"
