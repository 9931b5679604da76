"""Which plot shows what, and where each of its rows leads."""

import re
from collections.abc import Callable, Sequence
from datetime import date

from markupsafe import Markup

from bioqa.directory import Facet, Profile, Relative
from bioqa.schema import Answer, Item
from bioqa.web.address import DIRECTORY, profile_path
from bioqa.web.charts import Bar, Node, Span, bar_chart, lineage_chart, timeline_chart
from bioqa.web.charts.drawing import NARROW, WIDE
from bioqa.web.links import Attributes, to_address, to_profile, to_source

_GROUPS_PLOTTED = 10
# More rows than this are no longer a picture, and take long to draw.
_MOST_ROWS = 60
_PERIOD = re.compile(r"(?:^|, )((since |from |until )?(\d{4})(?:–(\d{4}))?|current)$")


def facet_plot(facet: Facet) -> Markup:
    groups = facet.groups[:_GROUPS_PLOTTED]
    bars = (Bar(value, people, to_address(DIRECTORY.with_filter(facet.key, value))) for value, people in groups)
    return bar_chart(facet.label, tuple(bars), NARROW)


def career_plot(profile: Profile) -> Markup:
    """Empty where no step has a year. Without scripts, a bar leads to its quote further down the page."""
    spans = [
        Span(step.organisation, step.role, step.period, step.start, step.end, step.is_study, link)
        for number, step in enumerate(profile.career, 1)
        for link in [_to_quote(profile, f"step-{number}") + to_source(step.citation)]
    ]
    return _timeline(spans)


def lineage_plot(profile: Profile) -> Markup:
    def nodes(relatives: Sequence[Relative], kind: str) -> tuple[Node, ...]:
        return tuple(
            Node(one.name, to_profile(one.person_id), has_bio=True)
            if one.person_id
            else Node(one.name, _to_quote(profile, f"{kind}-{number}") + to_source(one.citation), has_bio=False)
            for number, one in enumerate(relatives[:_MOST_ROWS], 1)
        )

    return lineage_chart(profile.person.name, nodes(profile.advisers, "adviser"), nodes(profile.students, "student"))


def tally_plot(answer: Answer) -> Markup:
    """Empty where nothing was counted."""
    bars = tuple(Bar(item.text, item.count, _to_evidence(answer, item)) for item in answer.items if item.count)
    return _at_both_widths(lambda width: bar_chart("People counted", bars, width)) if bars else Markup()


def timeline_plot(answer: Answer) -> Markup:
    """Empty where no step has a year."""
    return _timeline([_span(item)._replace(link=_to_evidence(answer, item)) for item in answer.items])


def _span(item: Item) -> Span:
    found = _PERIOD.search(item.detail)
    if found is None:
        return Span(item.text, item.detail, "", None, None)
    start, end = (int(year) if year else None for year in (found[3], found[4]))
    goes_on = found[2] == "since " or found[1] == "current"
    end = max(date.today().year, start or 0) if goes_on else end
    return Span(item.text, item.detail[: found.start()], found[1], start, end)


def _timeline(spans: Sequence[Span]) -> Markup:
    if len(spans) > _MOST_ROWS or not any(span.period != "current" and (span.start or span.end) for span in spans):
        return Markup()
    return _at_both_widths(lambda width: timeline_chart("Career", tuple(spans), width))


def _at_both_widths(draw: Callable[[int], Markup]) -> Markup:
    """Scaling one picture would scale its words too. The styles show the one that fits."""
    return Markup('<div class="plot"><div class="narrow">{}</div><div class="wide">{}</div></div>').format(
        draw(NARROW), draw(WIDE)
    )


def _to_quote(profile: Profile, anchor: str) -> Attributes:
    return (("href", f"{profile_path(profile.person.id)}#{anchor}"),)


def _to_evidence(answer: Answer, item: Item) -> Attributes:
    return (("href", "#source"), *to_source(answer.citations[item.citations[0] - 1])) if item.citations else ()
