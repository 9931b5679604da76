import zlib

import pytest

FONTS = "".join(
    f"/{key} <</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
    for key, name in (("T", "Helvetica"), ("I", "FontAwesome"))
)


def pdf(*pages, trailer="", padding=0):
    """Each page is a list of `(x, y, size, text)`. A text that starts with ~ is set in an icon font."""
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>".encode()]
    for lines in pages:
        drawn = "".join(
            f"BT /{'I' if text[0] == '~' else 'T'} {size} Tf {x} {y} Td ({text.lstrip('~')}) Tj ET\n"
            for x, y, size, text in lines
        )
        stream = zlib.compress(drawn.encode("cp1252") + b" " * padding)
        resources = f"/MediaBox[0 0 612 792]/Resources<</Font<<{FONTS}>>>>"
        page = f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects) + 2} 0 R>>"
        objects += [page.encode(), b"<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (len(stream), stream)]
    content, table = b"%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(content):010} 00000 n \n"
        content += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    ending = f"trailer<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(content)}\n%%EOF"
    return content + f"xref\n0 {size}\n{table}{ending}".encode()


def column(x, *lines):
    return [(x, 700 - 12 * number, 10, line) for number, line in enumerate(lines)]


CV = [*column(250, "Education", "PhD in Geology, Norvik University", "Advised by Ben Poe"), (50, 600, 24, "Ada Roe")]


def test_the_name_is_the_largest_type_though_the_text_starts_elsewhere(ingest):
    corpus = ingest({"1.pdf": pdf(CV)})
    assert corpus.document.text.startswith("Education")
    assert corpus.names == ["Ada Roe"]


def test_spaced_capitals_are_read_as_words(ingest):
    assert ingest({"1.pdf": pdf([*CV[:-1], (50, 740, 24, "A D A   R O E")])}).names == ["Ada Roe"]


def test_columns_stay_apart_and_broken_words_are_mended(ingest):
    left = column(50, "She studied how meltwater moves under gla-", "ciers at the college in Montr´eal for years.")
    right = column(320, "Her later work turned to large-", "scale surveys of the northern coast.")
    text = ingest({"1.pdf": pdf([*left, *right, (50, 600, 10, "~Q"), (62, 600, 10, "Room 4")])}).document.text
    assert [line for line in text.split("\n") if line] == [
        "She studied how meltwater moves under glaciers at the college in Montréal for years.",
        "Her later work turned to large-scale surveys of the northern coast.",
        "Room 4",
    ]


def test_passages_know_their_page_and_page_numbers_are_dropped(ingest):
    second = [*column(50, "MSc in Physics, Elm College"), (300, 40, 10, "2")]
    corpus = ingest({"1.pdf": pdf(CV, second)})
    assert (corpus.quotes[-1], corpus.document.passages[-1].page) == ("MSc in Physics, Elm College", 2)
    assert corpus.document.passages[0].page == 1


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<00><00>]"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf([]), "only pictures"),
        (pdf(CV)[:150], "truncated"),
        (pdf(CV, trailer=LOCK), "encrypted"),
        (b"plain", "not a PDF"),
    ],
    ids=["scan", "truncated", "encrypted", "misnamed"],
)
def test_an_unreadable_pdf_is_skipped_with_its_cause(ingest, content, cause):
    corpus = ingest({"1.pdf": content, "2.pdf": pdf(CV)})
    assert cause in corpus.skipped["1.pdf"]
    assert corpus.names == ["Ada Roe"]


def test_a_pdf_that_unpacks_to_too_much_is_refused(ingest):
    assert "max_unzipped_mb" in ingest({"1.pdf": pdf(CV, padding=2_000_000)}, max_unzipped_mb=1).skipped["1.pdf"]
