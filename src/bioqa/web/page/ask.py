"""The Ask tab: a conversation, with citations under each answer."""

import gradio as gr

from bioqa.errors import NotFoundError
from bioqa.schema import PersonRef
from bioqa.web.desk import Desk
from bioqa.web.exports import answer_csv, conversation_markdown
from bioqa.web.page.paging import Paging
from bioqa.web.page.visit import Transcripts, Visit
from bioqa.web.page.wiring import Call, Changes, Download, Wiring, csv_download, view
from bioqa.web.render import render

ROWS_A_PAGE = 10
EXAMPLES = 4
FOLLOW_UPS = 3
QUESTION_BOX = "#question textarea"


class AskTab:
    def __init__(self, wiring: Wiring, desk: Desk, tabs: gr.Tabs) -> None:
        self._wiring = wiring
        self._keeper = wiring.keeper
        self._desk = desk
        self._tabs = tabs
        self._transcripts = Transcripts(self._keeper.settings.max_history)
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

        parts = [self._transcript, self._suggestions, self._scope, self._tools]
        wiring.on(["ask"], self.ask, changes=parts, afterwards="bioqa.settle()")
        wiring.on(["refresh"], self.draw, changes=parts)
        wiring.on(["ask_about"], self.ask_about, changes=[*parts, tabs])
        wiring.on(["turn_page"], self.turn_page, changes=parts)
        wiring.on(["new_conversation"], self.new_conversation, changes=parts)
        wiring.on(["export_list"], self.export_list)
        wiring.on(["export_conversation"], self.export_conversation)

    def ask(self, call: Call) -> Changes:
        visit = call.visit
        chosen = call.get("person", str, "") or (visit.scope.id if visit.scope else "")
        # A choice between namesakes asks its question again as it stood, whatever has been said since.
        before = call.get("before", int, 0)
        history = [turn.answer.context for turn in visit.turns if not before or turn.number < before]
        answer = self._desk.ask(call.get("question", str), history, [chosen] if chosen else None)
        number = self._transcripts.add(visit, answer, scoped=bool(chosen)).number
        return self.draw(call) | self._wiring.effects(
            answered=True, show=f"#turn-{number}", announce=answer.text.partition("\n")[0], then=["status"]
        )

    def draw(self, call: Call) -> Changes:
        visit = call.visit
        turns = [(turn, Paging(turn.page, ROWS_A_PAGE, len(turn.answer.rows))) for turn in visit.turns]
        return {
            self._transcript: render("transcript", turns=turns, scope=visit.scope, owner=call.is_owner),
            self._suggestions: render("suggestions", questions=self._suggest(visit), first=not visit.turns),
            self._scope: render("scope", scope=visit.scope),
            self._tools: render("conversation_tools") if visit.turns else "",
        }

    def ask_about(self, call: Call) -> Changes:
        """Confine the next questions to one person or, with none given, to nobody."""
        person_id = call.get("person", str, "")
        person = self._keeper.qa.person(person_id) if person_id else None
        call.visit.scope = PersonRef(id=person.id, name=person.name) if person else None
        focus = self._wiring.effects(focus=QUESTION_BOX, show="#suggestions")
        return {**self.draw(call), self._tabs: gr.Tabs(selected="ask"), **focus}

    def turn_page(self, call: Call) -> Changes:
        turn = call.visit.turn(call.get("turn", int))
        turn.page = call.get("page", int)
        rows = f"#turn-{turn.number} .rows"
        return self.draw(call) | self._wiring.effects(show=rows, focus=rows)

    def new_conversation(self, call: Call) -> Changes:
        call.visit.turns, call.visit.scope = [], None
        return self.draw(call) | self._wiring.effects(source="", focus=QUESTION_BOX)

    def export_list(self, call: Call) -> Changes:
        answer = call.visit.turn(call.get("turn", int)).answer
        return self._wiring.effects(download=csv_download("people.csv", answer_csv(answer)))

    def export_conversation(self, call: Call) -> Changes:
        if not call.visit.turns:
            raise NotFoundError("This conversation is no longer kept.")
        text = conversation_markdown(self._keeper.settings.title, [turn.answer for turn in call.visit.turns])
        return self._wiring.effects(download=Download(name="conversation.md", type="text/markdown", text=text))

    def _suggest(self, visit: Visit) -> list[str]:
        last = visit.turns[-1].answer if visit.turns else None
        if last and last.status == "ambiguous" and not visit.scope:
            return []
        subject = visit.scope or (last.people[0] if last and last.people else None)
        asked = {text.casefold() for turn in visit.turns for text in (turn.answer.question, turn.answer.understood)}
        wanted = FOLLOW_UPS if last else EXAMPLES
        try:
            questions = self._keeper.qa.suggest(subject.id if subject else None, limit=2 * wanted)
        except NotFoundError:  # Their bio has been removed since.
            return []
        return [question for question in questions if question.casefold() not in asked][:wanted]
