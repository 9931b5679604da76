import csv
import io
import json

import pytest
from playwright.sync_api import expect

from bioqa.web.page.match import split_names


@pytest.fixture(scope="module")
def site(serving, bios):
    names = [f"{given} Zed{ending}" for given in ("Una", "Vic", "Wim", "Yan", "Zoe") for ending in "aeiouy"]
    records = [{"name": name, "bio": f"{name} is a clerk."} for name in names]
    profile = "---\nname: Ode Laurent\naliases: [Odette Laurent-Roy]\n---\nOde Laurent maps volcanic craters.\n"
    with serving(bios | {"clerks.jsonl": "\n".join(map(json.dumps, records)), "ode.md": profile}) as site:
        yield site


def test_the_directory_pages_and_searches(site, visit):
    visitor = visit(site.url)
    visitor.tab("People")
    cards = visitor.page.locator("#people-body .card")
    expect(cards).to_have_count(24)
    visitor.button("Next").click()
    expect(visitor.page.locator(".pager")).to_contain_text("25–35 of 35")
    expect(visitor.button("Next")).to_be_disabled()
    visitor.page.get_by_label("Search the directory").press_sequentially("volcanolog")
    expect(cards).to_contain_text(["Tomas Berg"])
    expect(cards).to_have_count(1)
    visitor.page.get_by_label("Search the directory").fill("qqq")
    expect(visitor.page.locator("#people-body")).to_contain_text("Nobody's name or role fits")


def test_a_profile_has_a_link_of_its_own_and_the_back_button_works(site, visit):
    visitor = visit(site.url)
    visitor.tab("People")
    visitor.page.get_by_role("link", name="Ode Laurent").click()
    profile = visitor.page.locator(".profile")
    for part in ("Odette Laurent-Roy", "ode.md", "maps volcanic craters"):
        expect(profile).to_contain_text(part)
    expect(profile.locator(".similar .card").first).to_contain_text("Tomas Berg")
    expect(visitor.page).to_have_url(f"{site.url}?person=ode-laurent")
    visitor.page.go_back()
    expect(visitor.page.locator("#people-body .pager")).to_be_visible()

    linked = visit(f"{site.url}?person=ode-laurent", wait=".profile")
    expect(linked.page.locator(".profile h2")).to_have_text("Ode Laurent")
    expect(linked.page).to_have_url(f"{site.url}?person=ode-laurent")
    linked.page.goto(f"{site.url}?person=nobody")
    expect(linked.page.locator("#people-body")).to_contain_text("not in the directory")


def test_going_back_from_a_profile_returns_to_the_conversation(site, visit):
    visitor = visit(site.url)
    turn = visitor.ask("Who studies lava flows?")
    turn.get_by_role("link", name="Tomas Berg").click()
    expect(visitor.page.locator(".profile h2")).to_be_focused()
    visitor.page.go_back()
    expect(turn).to_be_visible()
    visitor.page.go_forward()
    expect(visitor.page.locator(".profile h2")).to_be_visible()


def test_ask_about_this_person_confines_questions_until_it_is_lifted(site, visit):
    visitor = visit(f"{site.url}?person=staff%2F7", wait=".profile")
    visitor.button("Ask about this person").click()
    expect(visitor.page.get_by_label("Your question")).to_be_focused()
    expect(visitor.ask("Where was she born?").locator(".direct")).to_contain_text("Rabat")
    visitor.button("Ask about everyone").click()
    expect(visitor.page.locator(".scope")).to_have_count(0)
    expect(visitor.ask("Who studies lava flows?")).to_contain_text("Tomas Berg")


def test_match_ranks_people_leaves_some_out_and_exports(site, visit):
    visitor = visit(site.url)
    visitor.tab("Match")
    visitor.page.get_by_label("Text to match").fill("We seek a volcanologist to study lava flows in Iceland.")
    visitor.page.get_by_label("Leave out", exact=True).fill("Ode Laurent")
    visitor.button("Find people").click()
    results = visitor.page.locator("#matches .rows")
    expect(results.locator(".person").first).to_have_text("Tomas Berg")
    expect(results).not_to_contain_text("Ode Laurent")
    rows = list(csv.DictReader(io.StringIO(visitor.download(visitor.button("Export as CSV")))))
    assert [row["name"] for row in rows] == results.locator(".person").all_inner_texts()

    results.locator(".citation").first.click()
    expect(visitor.page.locator("#source mark")).to_contain_text("lava")
    visitor.button("Leave out Tomas Berg").click()
    expect(results).not_to_contain_text("Tomas Berg")
    visitor.button("Take Tomas Berg back in").click()
    expect(results.locator(".person").first).to_have_text("Tomas Berg")


def test_names_are_parted_by_commas_unless_semicolons_are_used():
    assert split_names(" Ann Lee, Bo Ray ,") == ["Ann Lee", "Bo Ray"]
    assert split_names("Lee, Ann; Ray, Bo") == ["Lee, Ann", "Ray, Bo"]
