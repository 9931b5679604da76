"""The page as a whole: its header, its tabs, and which of them a role sees."""

import gradio as gr

from bioqa.web.access import Access
from bioqa.web.indexer import BackgroundIndexer
from bioqa.web.page.ask import AskTab
from bioqa.web.page.evaluate import EvaluateTab
from bioqa.web.page.manage import ManageTab
from bioqa.web.page.match import MatchTab
from bioqa.web.page.overview import OverviewTab
from bioqa.web.page.people import PeopleTab
from bioqa.web.page.save_question import wire_save_question
from bioqa.web.page.source import wire_source
from bioqa.web.page.status import Status
from bioqa.web.page.wiring import Action, Call, Changes, Wiring
from bioqa.web.runner import QuestionRunner
from bioqa.web.uploads import Uploads

VISITOR_TABS = ("ask", "people", "overview", "match")
OWNER_TABS = ("manage", "evaluate")


def build_page(indexer: BackgroundIndexer, runner: QuestionRunner, access: Access, uploads: Uploads) -> gr.Blocks:
    page = gr.Blocks(title=indexer.settings.title, analytics_enabled=False, fill_width=True)
    with page, gr.Column(elem_id="app"):
        wiring = Wiring(indexer)
        Status(wiring, access)
        with gr.Tabs(selected="ask", overflow_behavior="wrap", elem_id="tabs") as tabs:
            with gr.Tab("Ask", id="ask", render_children=True):
                ask = AskTab(wiring, runner)
            with gr.Tab("People", id="people", render_children=True):
                people = PeopleTab(wiring)
            with gr.Tab("Overview", id="overview", render_children=True):
                overview = OverviewTab(wiring)
            with gr.Tab("Match", id="match", render_children=True):
                MatchTab(wiring, runner)
            with gr.Tab("Manage", id="manage", visible=False) as manage:
                ManageTab(wiring, uploads, manage)
            with gr.Tab("Evaluate", id="evaluate", visible=False) as evaluate:
                EvaluateTab(wiring, uploads, evaluate)
        wire_source(wiring)
        wire_save_question(wiring, ask.kept)

        def arrive(call: Call) -> Changes:
            """The page was opened, or its address changed. `by` names a control that already shows the change."""
            address, by = call.visit.address, call.get("by", str, "")
            call.visit.profile_document = ""
            is_open = address.tab in VISITOR_TABS or (call.is_owner and address.tab in OWNER_TABS)
            changes: Changes = {manage: gr.Tab(visible=call.is_owner), evaluate: gr.Tab(visible=call.is_owner)}
            if not by:
                changes[tabs] = gr.Tabs(selected=address.tab if is_open else "ask")
            if address.tab == "people" and not by and not address.person:
                changes[people.search] = address.search.text
            then: list[Action] = [] if by == "search" else ["status"]
            if address.tab == "people" and indexer.activity.ready:
                changes[people.body], _, later = people.draw(call)
                then += later
            if address.tab == "overview" and indexer.activity.ready:
                changes[overview.body] = overview.draw()
            return changes | wiring.effects(then=then)

        parts = [tabs, manage, evaluate, people.search, people.body, overview.body]
        wiring.on(["arrive"], arrive, changes=parts, afterwards="bioqa.arrived()")
        tabs.change(None, js="() => bioqa.changedTab()", api_visibility="private")
        page.load(None, js="() => bioqa.arrive()", api_visibility="private")
    return page
