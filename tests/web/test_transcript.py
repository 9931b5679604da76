import csv
import io
import random

import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from bioqa import Answer, Citation
from bioqa.schema import Item, PersonRef, Row
from bioqa.web.exports import answer_csv, conversation_markdown
from bioqa.web.page.keepsake import TOO_LONG, Keepsake, unpacked
from bioqa.web.page.paging import Paging
from bioqa.web.page.shown import Shown
from bioqa.web.page.turns import ROWS_KEPT, Turn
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
    html = LexborHTMLParser(render("transcript", turns=[Shown(Turn(1, answer))], scope=None, owner=False))
    assert len(html.css("button.marker")) == 1
    assert "Oslo.[1] Raised" in html.css_first(".answer").text() and "[7]" in html.text()


@pytest.mark.parametrize(("wanted", "total", "shown"), [(0, 0, []), (1, 5, [2, 3]), (9, 5, [4]), (-1, 5, [0, 1])])
def test_a_page_past_either_end_is_the_nearest_one(wanted, total, shown):
    assert list(Paging(wanted, 2, total).of(range(total))) == shown


def test_the_oldest_turns_go_when_a_conversation_holds_too_many():
    kept = Keepsake()
    for _ in range(3):
        kept.add(answer_with("x"), scoped=False, most=2)
    assert [turn.number for turn in kept.turns] == [2, 3]


def test_only_the_start_of_a_long_list_is_kept_and_its_count_is_that_of_the_whole():
    people = [PersonRef(id=str(number), name=f"Pat {number}") for number in range(3000)]
    rows = [Row(person=person, citations=[number]) for number, person in enumerate(people, 1)]
    answer = answer_with("x", kind="who", people=people[:2900], possible=people[2900:], rows=rows)
    answer.citations *= len(people)
    kept = Keepsake()
    kept.add(answer, scoped=False, most=2)
    (turn,) = unpacked(kept.packed()).turns
    assert len(turn.answer.rows) == len(turn.answer.citations) == ROWS_KEPT
    html = LexborHTMLParser(render("transcript", turns=[Shown(turn)], scope=None, owner=False))
    assert html.css_first(".direct").text(strip=True) == "2,900 people"
    assert html.css_first("summary").text() == "100 weaker matches, not counted"


def drawn(answer, page=0):
    return LexborHTMLParser(render("transcript", turns=[Shown(Turn(1, answer, page=page))], scope=None, owner=False))


def test_a_lists_heading_and_pager_give_one_count_and_a_follow_up_learns_what_is_on_screen():
    people = [PersonRef(id=str(number), name=f"Pat {number}") for number in range(15)]
    rows = [Row(person=person, citations=[1]) for person in people]
    answer = answer_with("x", kind="who", people=people[:12], possible=people[12:], rows=rows)
    html = drawn(answer, page=1)
    assert html.css_first(".direct").text(strip=True) == "12 people"
    assert html.css_first(".pager span").text() == "11–12 of 12"
    assert html.css_first("summary").text() == "3 weaker matches, not counted"
    assert Shown(Turn(1, answer, page=1)).context.on_screen == (10, 12)


@pytest.mark.parametrize(
    ("shape", "part"), [("items", ".items b"), ("tally", ".wide text"), ("timeline", ".wide text")]
)
def test_an_item_stays_text_in_every_shape(shape, part):
    text = "<i>$x^2$</i> & 研究"
    items = [Item(text=text, detail="Welder, 2011–2016", count=2, citations=[1]), Item(text="a\x00b", count=1)]
    html = drawn(answer_with("x", shape=shape, items=items))
    assert text in [node.text() for node in html.css(part)]
    assert html.css("i") == []


def test_a_career_without_years_is_a_list_of_steps():
    html = drawn(answer_with("x", shape="timeline", items=[Item(text="Norvik", detail="Welder, current")]))
    assert (len(html.css("svg")), len(html.css(".steps li"))) == (0, 1)


def test_a_quote_in_a_line_that_is_drawn_as_a_step_is_shown_with_its_source():
    answer = answer_with("I weld", shape="timeline", items=[Item(text="Norvik", citations=[1])])
    answer.text = "A career:\n- Norvik: “I weld” [1]"
    assert drawn(answer).css_first(".citation .quote").text() == "I weld"


def test_the_browser_keeps_the_latest_turns_that_fit_and_says_where_one_is_too_long():
    texts = [random.Random(number).randbytes(size).hex() for number, size in enumerate((600, 600, 9000, 600))]
    turns = [Turn(number, answer_with("q").model_copy(update={"text": text})) for number, text in enumerate(texts)]
    keepsake = Keepsake(turns=turns, scope=PersonRef(id="a", name="Ada"))
    assert unpacked(keepsake.packed()) == keepsake
    kept = unpacked(keepsake.packed(room=2500)).turns
    assert [turn.answer.text for turn in kept] == [texts[1], TOO_LONG, texts[3]]


@pytest.mark.parametrize("stored", ["", None, "not packed", "研究", {"turns": 1}])
def test_what_a_browser_kept_and_cannot_be_read_is_no_conversation(stored):
    assert unpacked(stored) == Keepsake()
