"""The Ask tab: a conversation, with citations under each answer."""

import functools
from collections.abc import Callable

import gradio as gr
from gradio.blocks import Block

from bioqa.errors import NotFoundError
from bioqa.schema import PersonRef
from bioqa.web.exports import answer_csv, conversation_markdown
from bioqa.web.page.keepsake import MAX_CHARS, Keepsake, unpacked
from bioqa.web.page.shown import Shown
from bioqa.web.page.visit import Transcripts, Visit
from bioqa.web.page.wiring import Action, Call, Changes, Download, Wiring, csv_download, view
from bioqa.web.render import render
from bioqa.web.runner import QuestionRunner

EXAMPLES = 4
FOLLOW_UPS = 3
QUESTION_BOX = "#question textarea"
STORAGE_KEY = "bioqa-conversation"  # As in page.js, which removes it on signing out.


class AskTab:
    def __init__(self, wiring: Wiring, runner: QuestionRunner) -> None:
        self._wiring = wiring
        self._indexer = wiring.indexer
        self._runner = runner
        self._transcripts = Transcripts(self._indexer.settings.max_history)
        self._transcript = view("transcript")
        view("pending", render("pending"))
        self._suggestions = view("suggestions")
        with gr.Column(elem_id="composer"):
            self._scope = view("scope")
            with gr.Row(elem_id="question-row"):
                box = gr.Textbox(
                    label="Your question",
                    show_label=False,
                    placeholder="Ask about a person or a topic",
                    max_lines=5,
                    container=False,
                    elem_id="question",
                    min_width=0,
                )
                send = gr.Button("Send", variant="primary", scale=0, min_width=0, elem_id="send")
            self._tools = view("conversation-tools")
        gr.on([box.submit, send.click], None, box, box, js="(text) => bioqa.send(text)", api_visibility="private")

        # The secret hides nothing. It is fixed so that a conversation outlasts a restart of the server.
        self._kept = gr.BrowserState("", storage_key=f"{STORAGE_KEY}{self._indexer.settings.root_path}", secret="bioqa")
        self._parts: list[Block] = [self._transcript, self._suggestions, self._scope, self._tools]
        self._on("ask", self.ask, afterwards="bioqa.settle()")
        self._on("ask_about", self.ask_about)
        self._on("turn_page", self.turn_page)
        self._on("new_conversation", self.new_conversation)
        self._on("export_list", self.export_list)
        self._on("export_conversation", self.export_conversation)
        self._on("refresh", self.draw)

    def ask(self, call: Call) -> Changes:
        visit = call.visit
        chosen = call.get("person", str, "") or (visit.scope.id if visit.scope else "")
        # A choice between namesakes answers the turn that offered it, whatever has been said since.
        after = call.get("after", int, 0)
        history = [Shown(turn).context for turn in visit.turns if not after or turn.number <= after]
        answer = self._runner.ask(call.get("question", str), history, [chosen] if chosen else None)
        number = self._transcripts.add(visit, answer, scoped=bool(chosen)).number
        return self._changed(call) | self._wiring.effects(
            answered=True, show=f"#turn-{number}", announce=answer.text.partition("\n")[0], then=["status"]
        )

    def draw(self, call: Call) -> Changes:
        visit = call.visit
        turns = list(map(Shown, visit.turns))
        return {
            self._transcript: render("transcript", turns=turns, scope=visit.scope, owner=call.is_owner),
            self._suggestions: render("suggestions", questions=self._suggest(visit), first=not visit.turns),
            self._scope: render("scope", scope=visit.scope),
            self._tools: render("conversation_tools") if visit.turns else "",
        }

    def ask_about(self, call: Call) -> Changes:
        """Confine the next questions to one person or, with none given, to nobody."""
        person_id = call.get("person", str, "")
        person = self._indexer.qa.person(person_id) if person_id else None
        call.visit.scope = PersonRef(id=person.id, name=person.name) if person else None
        return self._changed(call) | self._wiring.effects(go="./", focus=QUESTION_BOX, show="#suggestions")

    def turn_page(self, call: Call) -> Changes:
        turn = call.visit.turn(call.get("turn", int))
        turn.page = call.get("page", int)
        rows = f"#turn-{turn.number} .rows"
        return self._changed(call) | self._wiring.effects(show=rows, focus=rows)

    def new_conversation(self, call: Call) -> Changes:
        call.visit.turns, call.visit.scope = [], None
        return self._changed(call) | self._wiring.effects(source="", focus=QUESTION_BOX)

    def export_list(self, call: Call) -> Changes:
        answer = call.visit.turn(call.get("turn", int)).answer
        return self._wiring.effects(download=csv_download("people.csv", answer_csv(answer)))

    def export_conversation(self, call: Call) -> Changes:
        if not call.visit.turns:
            raise NotFoundError("This conversation is no longer kept.")
        text = conversation_markdown(self._indexer.settings.title, [turn.answer for turn in call.visit.turns])
        return self._wiring.effects(download=Download(name="conversation.md", type="text/markdown", text=text))

    def _on(self, action: Action, handler: Callable[[Call], Changes], afterwards: str = "") -> None:
        """Where the server has no conversation for a page, it first takes up the one that the browser has."""

        @functools.wraps(handler)
        def resumed(call: Call) -> Changes:
            if not call.visit.turns:
                kept = unpacked(call.values[self._kept])
                call.visit.scope = call.visit.scope or kept.scope
                self._transcripts.resume(call.visit, kept.turns)
            return handler(call)

        self._wiring.on(
            [action], resumed, reads=[self._kept], changes=[*self._parts, self._kept], afterwards=afterwards
        )

    def _changed(self, call: Call) -> Changes:
        room = min(MAX_CHARS, self._indexer.settings.max_body_kb * 1024 // 2)
        return self.draw(call) | {self._kept: Keepsake(turns=call.visit.turns, scope=call.visit.scope).packed(room)}

    def _suggest(self, visit: Visit) -> list[str]:
        last = visit.turns[-1].answer if visit.turns else None
        if last and last.status == "ambiguous" and not visit.scope:
            return []
        subject = visit.scope or (last.people[0] if last and last.people else None)
        asked = {text.casefold() for turn in visit.turns for text in (turn.answer.question, turn.answer.understood)}
        wanted = FOLLOW_UPS if last else EXAMPLES
        try:
            questions = self._indexer.qa.suggest(subject.id if subject else None, limit=2 * wanted)
        except NotFoundError:  # Their bio has been removed since.
            return []
        return [question for question in questions if question.casefold() not in asked][:wanted]
