import csv
import io

import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from bioqa import Answer, Citation
from bioqa.schema import PersonRef, Row
from bioqa.web.exports import answer_csv, conversation_markdown
from bioqa.web.page.paging import Paging
from bioqa.web.page.visit import Transcripts, Turn, Visit
from bioqa.web.render import render


def answer_with(text, **more):
    citation = Citation(person=text, person_id="p", document_id="d", source=text, quote=text, start=0, end=len(text))
    fields = {"question": text, "understood": text, "status": "answered", "text": f"{text} [1]"}
    return Answer(**(fields | more), citations=[citation])


@pytest.mark.parametrize(
    "text",
    [
        '<img src="x"> &amp; <b>hi</b>',
        "![x](y.png) [1](y) [a]: b",
        "[1]: somewhere",
        "*a* _b_ `c` ~~d~~ $$e$$ a|b \\",
        "# heading",
        "- item",
        "1984. A year",
        "> quote",
    ],
)
def test_markdown_shows_bio_text_as_it_was_written(text):
    html = (
        MarkdownIt("commonmark")
        .enable(["strikethrough", "table"])
        .render(conversation_markdown("T", [answer_with(text)]))
    )
    body = LexborHTMLParser(html).body
    assert [node.tag for node in body.traverse()] == ["body", "h1", "h2", "p", "ol", "li", "strong", "blockquote", "p"]
    assert [node.text() for node in body.css("h2, strong, blockquote p")] == [text] * 3
    assert body.css_first("p").text() == f"{text} [1]"


def test_a_lists_csv_holds_no_formula_and_marks_weaker_matches():
    sure, weak = PersonRef(id="a", name="=SUM(A1)"), PersonRef(id="b", name="Bo")
    rows = [Row(person=sure, citations=[1]), Row(person=weak, citations=[1])]
    table = csv.DictReader(io.StringIO(answer_csv(answer_with("@cmd", people=[sure], possible=[weak], rows=rows))))
    assert [(row["name"], row["match"], row["quote"]) for row in table] == [
        ("'=SUM(A1)", "yes", "'@cmd"),
        ("Bo", "possible", "'@cmd"),
    ]


def test_a_footnote_mark_inside_a_quote_is_not_taken_for_a_citation():
    answer = answer_with("Born in Oslo.[1] Raised in Bergen.").model_copy(update={"kind": "summary"})
    answer.text = f"About: “{answer.citations[0].quote}” [1] [7]"
    html = LexborHTMLParser(render("transcript", turns=[(Turn(1, answer), Paging(0, 10, 0))], scope=None, owner=False))
    assert len(html.css("button.marker")) == 1
    assert "Oslo.[1] Raised" in html.css_first(".answer").text() and "[7]" in html.text()


@pytest.mark.parametrize(("wanted", "total", "shown"), [(0, 0, []), (1, 5, [2, 3]), (9, 5, [4]), (-1, 5, [0, 1])])
def test_a_page_past_either_end_is_the_nearest_one(wanted, total, shown):
    assert list(Paging(wanted, 2, total).of(range(total))) == shown


def test_the_oldest_turns_go_when_a_visit_or_all_visits_hold_too_much():
    transcripts, first, second = Transcripts(max_turns=2, max_citations=8), Visit(), Visit()
    for _ in range(3):
        transcripts.add(first, answer_with("x"), scoped=False)
    assert [turn.number for turn in first.turns] == [2, 3]
    for _ in range(3):
        transcripts.add(second, answer_with("x"), scoped=False)
    assert ([turn.number for turn in first.turns], [turn.number for turn in second.turns]) == ([3], [2, 3])
