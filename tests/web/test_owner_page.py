import io
import json

import pytest
from PIL import Image
from playwright.sync_api import expect

NEW_BIO = "# Mira Quell\n\nMira Quell is a glassblower in Murano. She makes lenses for lighthouses.\n"


def file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


@pytest.fixture(scope="module")
def site(serving, bios):
    files = {"blank.txt": "", "hives.txt": "I keep three hives of bees on a roof and sell their honey every autumn."}
    lev = "# Lev Orlin\n\nLev Orlin is a clockmaker who repairs church clocks in Bern. Write to lev@clocks.example.\n"
    files |= {"lev.md": lev, "lev-cv.md": f"{lev}\nHe was an apprentice in Basel until 1998.\n"}
    with serving(bios | files, max_file_mb=0.01) as site:
        yield site


@pytest.fixture
def owner(site, visit):
    owner = visit(site.url)
    owner.tab("Manage")
    owner.row = lambda name: owner.page.locator(".files > li", has_text=name)
    owner.dialog = owner.page.locator("#dialog")
    return owner


def test_a_bio_is_added_and_replaced_or_removed_only_after_a_confirmation(site, owner):
    path, add = site.corpus / "mira (2024).md", owner.page.get_by_label("Add bios")
    add.set_input_files(file(path.name, NEW_BIO))
    expect(owner.page.locator("#report")).to_contain_text("Added: mira (2024).md")
    expect(owner.row(path.name)).to_contain_text("Mira Quell")

    add.set_input_files(file(path.name, NEW_BIO.replace("Murano", "Prague")))
    owner.dialog.get_by_role("button", name="Cancel").click()
    assert path.read_text() == NEW_BIO
    owner.page.get_by_label(f"Replace {path.name}").set_input_files(file("v2.md", NEW_BIO.replace("Murano", "Riga")))
    expect(owner.dialog).to_contain_text("cannot be undone")
    assert path.read_text() == NEW_BIO
    owner.dialog.get_by_role("button", name="Replace").click()
    expect(owner.page.locator("#report")).to_contain_text("Changed: mira (2024).md")
    assert "Riga" in path.read_text() and not (site.corpus / "v2.md").exists()

    owner.button(f"Remove {path.name}").click()
    expect(owner.dialog).to_contain_text("Mira Quell")
    assert path.exists()
    owner.dialog.get_by_role("button", name="Remove").click()
    expect(owner.page.locator("#report")).to_contain_text("Removed: mira (2024).md")
    expect(owner.row(path.name)).to_have_count(0)
    assert not path.exists()


def test_an_upload_that_cannot_be_used_is_refused_with_its_cause(site, owner):
    before = set(site.corpus.parent.rglob("*.*")) - set((site.corpus.parent / "index").iterdir())
    uploads = [file("../out.md", NEW_BIO), file("run.exe", "x"), file("bioqa.yaml", "x"), file("big.md", "x" * 20_000)]
    owner.page.get_by_label("Add bios").set_input_files(uploads)
    expect(owner.dialog.locator(".remark")).to_contain_text(["over 0.01 MB", "not a name", "not read", "corrections"])
    assert set(site.corpus.parent.rglob("*.*")) - set((site.corpus.parent / "index").iterdir()) == before


def test_an_unreadable_replacement_and_an_ignored_file_are_refused_and_the_old_bio_stays(site, owner, bios):
    owner.page.get_by_label("Add bios").set_input_files([file("tomas.md", ""), file("#draft.md", NEW_BIO)])
    expect(owner.dialog.locator(".remark")).to_contain_text(["it is empty. tomas.md stays as it was", "not indexed"])
    assert (site.corpus / "tomas.md").read_text() == bios["tomas.md"] and not (site.corpus / "#draft.md").exists()


def test_a_dropped_bio_does_not_get_the_correction_of_the_removed_file_of_its_name(site, owner, tmp_path):
    def drop(text):
        (tmp_path / "roof.txt").write_text(text)
        owner.page.get_by_label("Add bios").scroll_into_view_if_needed()
        box = owner.page.get_by_label("Add bios").bounding_box()
        data = {"items": [], "files": [str(tmp_path / "roof.txt")], "dragOperationsMask": 1}
        browser = owner.page.context.new_cdp_session(owner.page)
        for step in ("dragEnter", "dragOver", "drop"):
            browser.send(
                "Input.dispatchDragEvent", {"type": step, "x": box["x"] + 40, "y": box["y"] + 40, "data": data}
            )

    drop("I grow tomatoes on a roof and sell them at the market every summer.")
    owner.button("Correct the name in roof.txt").click()
    owner.dialog.get_by_label("Name").fill("Tom Ato")
    owner.button("Save").click()
    expect(owner.row("roof.txt")).to_contain_text("Tom Ato")
    owner.button("Remove roof.txt").click()
    expect(owner.dialog).to_contain_text("Its corrections go with it")
    owner.dialog.get_by_role("button", name="Remove").click()
    expect(owner.row("roof.txt")).to_have_count(0)
    drop("I mend slates on church roofs, and have done so for thirty years.")
    expect(owner.row("roof.txt").get_by_role("link")).to_have_text("Roof")


def test_a_name_that_exists_previews_a_merge_which_is_listed_and_undone(site, owner):
    owner.button("Correct the name in ines.md").click()
    owner.dialog.get_by_label("Name").fill("Tomas Berg")
    owner.button("Save").click()
    expect(owner.dialog).to_contain_text("one profile, Tomas Berg, which answers from tomas.md, ines.md")
    assert site.qa.person("ines-varga").name == "Ines Varga"
    owner.dialog.get_by_role("button", name="Merge into").click()
    expect(owner.row("ines.md")).to_contain_text("Tomas Berg")
    owner.page.locator("#corrections li", has_text="Merged as Tomas Berg").get_by_role("button", name="Undo").click()
    owner.button("Undo").click()
    expect(owner.row("ines.md")).to_contain_text("Ines Varga")


def test_a_fact_is_corrected_from_the_profile_and_listed(site, visit):
    owner = visit(f"{site.url}?person=ines-varga", wait=".profile")
    owner.button("Correct career").click()
    owner.button("Correct: Studied at University of Lisbon").click()
    owner.page.get_by_label("Last year").fill("2016")
    owner.button("Save").click()
    expect(owner.page.locator("#report")).to_be_visible()
    assert [fact.end for fact in site.qa.facts("ines-varga") if "Lisbon" in fact.value] == [2016]
    owner.tab("Manage")
    expect(owner.page.locator("#corrections li", has_text="University of Lisbon")).to_contain_text("end 2016")
    assert owner.violations() == []


def test_files_show_why_they_were_skipped_and_a_guessed_name_can_be_corrected(site, owner):
    expect(owner.row("blank.txt")).to_contain_text("Skipped:")
    expect(owner.row("hives.txt")).to_contain_text("Warning:")
    owner.button("Correct the name in hives.txt").click()
    owner.dialog.get_by_label("Name").fill("123")
    owner.button("Save").click()
    expect(owner.dialog.get_by_role("alert")).to_contain_text("letter")
    owner.dialog.get_by_label("Name").fill("Bea Comb")
    owner.button("Save").click()
    expect(owner.row("hives.txt")).to_contain_text("Bea Comb")
    owner.page.get_by_label("Filter the files").fill("HIV")
    expect(owner.page.locator(".files > li")).to_have_count(1)


def test_a_profile_stays_open_and_whole_when_its_name_is_corrected(site, visit):
    owner = visit(f"{site.url}?person=lev-orlin", wait=".profile")
    owner.button("Correct name").click()
    owner.page.locator("#dialog").get_by_label("Name").fill("Leon Orlinsky")
    owner.button("Save").click()
    expect(owner.page.locator(".profile h2")).to_have_text("Leon Orlinsky")
    expect(owner.page).to_have_url(f"{site.url}?person=leon-orlinsky")
    expect(owner.page.locator(".profile .document")).to_have_count(2)


def test_an_uploaded_photo_follows_its_person_to_a_new_name_and_outlasts_a_bad_upload(site, visit):
    def choose(label, colour):
        picture = io.BytesIO()
        Image.new("RGB", (300, 200), colour).save(picture, "PNG")
        owner.page.get_by_label(label).set_input_files(file("me.png", "") | {"buffer": picture.getvalue()})

    def shown():
        return Image.open(io.BytesIO(site.http.get(photo.get_attribute("src")).content)).convert("L").getpixel((9, 9))

    owner = visit(f"{site.url}?person=staff/7", wait=".profile")
    photo = owner.page.locator(".profile > header img")
    choose("Add photo", "black")
    assert shown() < 10
    owner.page.get_by_label("Change photo").set_input_files(file("me.png", "<svg/>"))
    expect(owner.page.locator("#toast")).to_contain_text("not a JPEG, PNG")
    first = photo.get_attribute("src")
    choose("Change photo", "white")
    expect(photo).not_to_have_attribute("src", first)
    assert shown() > 245
    owner.button("Remove photo").click()
    expect(photo).to_have_count(0)

    owner.page.goto(f"{site.url}?person=tomas-berg")
    choose("Add photo", "black")
    expect(photo).to_be_visible()
    owner.button("Correct name").click()
    owner.page.locator("#dialog").get_by_label("Name").fill("Tomas Bergen")
    owner.button("Save").click()
    expect(owner.page.locator(".profile h2")).to_have_text("Tomas Bergen")
    assert shown() < 10
    (site.corpus / "bioqa.yaml").unlink()
    site.server.indexer.rebuild()


def test_a_question_from_the_chat_is_saved_run_and_reported(site, visit):
    owner = visit(site.url)
    owner.ask("Tell me about Tomas Berg")
    owner.ask("Where did he earn his PhD?").get_by_role("button", name="Save to question set").click()
    owner.page.get_by_label("Right answer").fill("Uppsala")
    owner.button("Save").click()
    expect(owner.page.locator("#toast")).to_contain_text("questions.jsonl")
    saved = json.loads((site.corpus / "questions.jsonl").read_text())
    assert (saved["kind"], saved["people"], saved["answers"]) == ("followup", ["Tomas Berg"], ["Uppsala"])
    assert saved["history"] == ["Tell me about Tomas Berg"]

    owner.tab("Evaluate")
    owner.button("Run this set").click()
    report = owner.page.frame_locator("iframe.report")
    expect(report.locator("svg").first).to_be_visible()
    downloaded = owner.download(owner.button("Download the report"))
    assert "overall" in downloaded

    other = "question,kind,people,answers\nWhere does Tomas Berg keep his yacht?,fact,Tomas Berg,Iceland\n"
    owner.page.get_by_label("Run another file").set_input_files(file("other.csv", other))
    expect(report.locator("body")).to_contain_text("keep his yacht")
    phone = visit("about:blank", wait="html", viewport={"width": 375, "height": 700})
    phone.page.set_content(downloaded)
    assert phone.violations() == []


def test_questions_are_listed_edited_and_deleted_and_the_report_grows_old(site, visit, spreadsheet):
    path = site.corpus / "questions.jsonl"
    own = {"question": "=What does <b>Tomas</b> study?", "kind": "unanswerable", "people": ["Tomas Berg"], "note": "x"}
    path.write_text(
        json.dumps(own) + '\n{"question": "How old is Kay?", "kind": "unanswerable", "people": "Kay Gone"}\n'
    )
    owner = visit(site.url)
    owner.tab("Evaluate")
    rows, status = owner.page.locator("#questions li"), owner.page.locator("#evaluation")
    expect(rows).to_contain_text([own["question"], 'Set aside: "Kay Gone" is not a person'])

    owner.button(f"Edit: {own['question']}").click()
    owner.page.get_by_label("Right answers").fill("lava flows")
    assert owner.violations() == []
    owner.button("Save").click()
    expect(rows.first).to_contain_text("A fact about one person: lava flows")
    owner.button("Run this set").click()
    expect(status).to_contain_text("on 1 question, with 1 set aside")
    ((result,),) = spreadsheet(owner.download(owner.button("Download as CSV")))
    assert (result["question"].lstrip("'"), result["expected"]) == (own["question"], "lava flows (Tomas Berg)")

    owner.button("Delete those set aside").click()
    owner.button("Delete").click()
    expect(status).to_contain_text("This score is old: the questions have changed")
    assert json.loads(path.read_text()) == own | {"kind": "fact", "answers": ["lava flows"]}
    (site.corpus / "late.md").write_text(NEW_BIO)
    site.server.indexer.rebuild()
    owner.tab("Ask")
    owner.tab("Evaluate")
    expect(status).to_contain_text("the bios and the questions have changed")
