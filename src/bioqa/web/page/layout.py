"""The page as a whole: its header, its tabs, and which of them a role sees."""

import gradio as gr

from bioqa.web.access import Access
from bioqa.web.desk import Desk
from bioqa.web.keeper import Keeper
from bioqa.web.page.ask import AskTab
from bioqa.web.page.evaluate import EvaluateTab
from bioqa.web.page.manage import ManageTab
from bioqa.web.page.match import MatchTab
from bioqa.web.page.people import PeopleTab
from bioqa.web.page.save_question import wire_save_question
from bioqa.web.page.source import wire_source
from bioqa.web.page.status import Status
from bioqa.web.page.wiring import Call, Changes, Wiring
from bioqa.web.uploads import Uploads

MAX_VISITS = 1000  # Open pages whose conversation is kept; the one idle longest goes first.
VISITOR_TABS = ("ask", "people", "match")


def build_page(keeper: Keeper, desk: Desk, access: Access, uploads: Uploads) -> gr.Blocks:
    page = gr.Blocks(title=keeper.settings.title, analytics_enabled=False, fill_width=True)
    page.state_session_capacity = MAX_VISITS
    with page, gr.Column(elem_id="app"):
        wiring = Wiring(keeper)
        status = Status(wiring, access)
        with gr.Tabs(selected="ask", overflow_behavior="wrap", elem_id="tabs") as tabs:
            with gr.Tab("Ask", id="ask"):
                AskTab(wiring, desk, tabs)
            with gr.Tab("People", id="people", render_children=True):
                PeopleTab(wiring, tabs)
            with gr.Tab("Match", id="match", render_children=True):
                MatchTab(wiring, desk)
            with gr.Tab("Manage", id="manage", visible=False) as manage:
                ManageTab(wiring, uploads, manage)
            with gr.Tab("Evaluate", id="evaluate", visible=False) as evaluate:
                EvaluateTab(wiring, uploads, evaluate)
        wire_source(wiring)
        wire_save_question(wiring)

        def arrive(call: Call) -> Changes:
            """The page was opened, or the browser went back or forward."""
            call.visit.profile, call.visit.profile_document, call.visit.seen = call.get("person", str, ""), "", None
            wanted = "people" if call.visit.profile else call.get("tab", str, "ask")
            return {
                tabs: gr.Tabs(selected=wanted if call.is_owner or wanted in VISITOR_TABS else "ask"),
                manage: gr.Tab(visible=call.is_owner),
                evaluate: gr.Tab(visible=call.is_owner),
                **wiring.effects(then=["status"]),
            }

        wiring.on(["arrive"], arrive, changes=[tabs, manage, evaluate])
        status.check_on(tabs.change)
        tabs.change(None, js="() => bioqa.changedTab()", api_visibility="private")
        page.load(None, js="() => bioqa.arrive()", api_visibility="private")
    return page
