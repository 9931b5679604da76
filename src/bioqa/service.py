"""`BioQA`: the one object that every front end calls."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Self

from bioqa.domain.query import Query
from bioqa.errors import IndexUnusableError, InputError, NotFoundError
from bioqa.models.toolkit import Toolkit
from bioqa.schema import (
    Answer,
    Citation,
    Context,
    Document,
    Fact,
    IndexReport,
    IndexStatus,
    Matches,
    Passage,
    Person,
    PersonRef,
    Progress,
)
from bioqa.settings import Settings, load_settings
from bioqa.store import FactFilter, FactFinder, Relation, Snapshot, Store

if TYPE_CHECKING:
    from bioqa.directory import Listing, Profile, Search


class BioQA:
    """A corpus of bios and its index. Safe to share between threads; it keeps nothing of any conversation."""

    def __init__(
        self,
        corpus: str | os.PathLike[str] | None = None,
        index: str | os.PathLike[str] | None = None,
        *,
        settings: Settings | None = None,
        progress: Progress | None = None,
    ) -> None:
        paths = {name: Path(path) for name, path in (("corpus", corpus), ("index", index)) if path is not None}
        self.settings = (settings or load_settings()).model_copy(update=paths)
        self._progress = progress or (lambda _: None)
        self._store = Store(self.settings.index, self._fact_finder)
        self._models = Toolkit(self.settings, self._progress)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Free the memory that the index holds. No file stays open between calls."""
        self._store.release()

    def sync(self, *, rebuild: bool = False, progress: Progress | None = None) -> IndexReport:
        """Bring the index up to date. `rebuild` parses everything again, and accepts another corpus."""
        from bioqa.indexing.sync import sync

        models = Toolkit(self.settings, progress) if progress else self._models
        return sync(self._store, models, self.settings, progress or self._progress, rebuild=rebuild)

    def watch(self, stop: threading.Event, on_result: Callable[[IndexReport | Exception], None]) -> None:
        """Sync whenever the corpus changes, until `stop` is set."""
        from bioqa.indexing.watch import follow

        follow(self.settings.corpus, self.settings.index, self.sync, stop, on_result)

    def warm(self) -> None:
        """Load every model now, rather than at the first question that needs it."""
        self._models.warm()

    def status(self) -> IndexStatus:
        with self._store.read() as index:
            return index.status

    def ask(
        self,
        question: str,
        history: Sequence[str | Answer | Context] | None = None,
        person_ids: Sequence[str] | None = None,
        *,
        explain: bool = False,
    ) -> Answer:
        """Answer a question. `history` holds earlier turns, oldest first; `person_ids` confines it to those people."""
        from bioqa.answer.deps import Deps
        from bioqa.conversation import Conversation

        question = self._checked("question", question, "max_question_chars")
        turns = [self._turn(turn) for turn in _listed("history", history)]
        with self._searchable() as index:
            conversation = Conversation(Deps(index, self._models, self.settings), turns, self._second_reader)
            answer = conversation.ask(question, _people(index, person_ids), explain=explain)
        if self.settings.llm_base_url is None:
            return answer
        from bioqa.prose import word_answer

        return word_answer(answer, self._models, self.settings)

    def _second_reader(self, message: str) -> Query | None:
        if self.settings.llm_base_url is None or not self.settings.llm_parse:
            return None
        from bioqa.prose.reading import read_by_model

        return read_by_model(message, self.settings)

    def match(
        self, text: str, *, top: int = 10, exclude: Sequence[str] | None = None, exclude_related: bool = False
    ) -> Matches:
        """Rank people for a pasted text.

        `exclude` holds ids, names or author lists. `exclude_related` leaves out their advisers and students too.
        """
        from bioqa.matching import match_text

        text = self._checked("text", text, "max_match_chars")
        left_out = [_encodable(str(person)) for person in _listed("exclude", exclude)]
        with self._searchable() as index:
            top = _at_least("top", top, 1)
            return match_text(index, self._models, text, top, left_out, exclude_related=exclude_related)

    def similar(self, person_id: str, *, top: int = 5) -> Matches:
        """The people whose bios are most like this person's."""
        from bioqa.matching import similar_people

        with self._store.read() as index:
            return similar_people(index, _person(index, person_id), _at_least("top", top, 1))

    def search(self, query: str, *, person_ids: Sequence[str] | None = None, limit: int = 10) -> list[Passage]:
        """The best passages for a query, without an answer."""
        from bioqa.search.retrieval import Retriever

        query = self._checked("query", query, "max_question_chars")
        with self._searchable() as index:
            among = [person.id for person in _people(index, person_ids)]
            hits = Retriever(index, self._models, self.settings).search(query, among, _at_least("limit", limit, 1))
            return [hit.passage.passage() for hit in hits]

    def suggest(self, person_id: str | None = None, *, limit: int = 4) -> list[str]:
        """Questions that the bios can answer: about one person, or a mix."""
        from bioqa.present.suggest import about_person, examples

        with self._store.read() as index:
            return about_person(index, _person(index, person_id), limit) if person_id else examples(index, limit)

    def people(
        self,
        query: str = "",
        *,
        limit: int | None = None,
        offset: int = 0,
        studied_at: str = "",
        worked_at: str = "",
        topic: str = "",
    ) -> list[Person]:
        """By name. Each word of `query` must begin a word of the name, an alias or the headline.

        `studied_at` and `worked_at` keep those with such a fact, under any name of the organisation.
        `topic` keeps those who fit it, and puts the best first.
        """
        most, offset = _page(limit, offset)
        if topic.strip():
            return self._on_topic(topic, query, studied_at, worked_at)[offset:][:most]
        with self._store.read() as index:
            return index.people(query, most, offset, self._people_at(index, studied_at, worked_at))

    def count_people(self, query: str = "", *, studied_at: str = "", worked_at: str = "", topic: str = "") -> int:
        if topic.strip():
            return len(self._on_topic(topic, query, studied_at, worked_at))
        with self._store.read() as index:
            return index.count_people(query, self._people_at(index, studied_at, worked_at))

    def browse(self, search: "Search", page: slice = slice(None)) -> "Listing":
        """For the web app: one page of those who fit a name or a topic, and some filters."""
        from bioqa.directory import browse

        with self._searchable() as index:
            return browse(index, self._models.embedder, search, page)

    def profile(self, person_id: str) -> "Profile":
        """For the web app: a person's topics, career, advisers, students and likes."""
        from bioqa.directory import profile_of

        with self._store.read() as index:
            return profile_of(index, _person(index, person_id))

    def facts(self, person_id: str | None = None, *, limit: int | None = None, offset: int = 0) -> list[Fact]:
        """Where people studied and worked, and who advised them: everyone's by name, or one person's."""
        from bioqa.answer.careers import list_facts

        with self._store.read() as index:
            return list_facts(index, _facts_of(index, person_id), *_page(limit, offset))

    def count_facts(self, person_id: str | None = None) -> int:
        with self._store.read() as index:
            return index.facts.count(_facts_of(index, person_id))

    def person(self, person_id: str) -> Person:
        with self._store.read() as index:
            return _person(index, person_id)

    def owners(self, source: str) -> list[PersonRef]:
        """Whose documents a file of the corpus holds."""
        with self._store.read() as index:
            return index.owners(_encodable(source))

    def document(self, document_id: str) -> Document:
        with self._store.read() as index:
            if document := index.document(_encodable(document_id)):
                return document
        raise NotFoundError(f"No document has the id {document_id!r}. A citation's `document_id` gives one.")

    def documents(self, person_id: str) -> list[Document]:
        """A person's documents, their main bio first."""
        with self._store.read() as index:
            return index.documents(_person(index, person_id).id)

    def passages(self, person_id: str) -> list[Citation]:
        """All of a person's passages, in reading order."""
        with self._store.read() as index:
            return [passage.citation() for passage in index.passages_of([_person(index, person_id).id])]

    def _on_topic(self, topic: str, query: str, studied_at: str, worked_at: str) -> list[Person]:
        from bioqa.directory import people_on

        with self._searchable() as index:
            people = people_on(index, self._models.embedder, self._checked("topic", topic, "max_question_chars"))
            among = self._people_at(index, studied_at, worked_at)
            if query or among is not None:
                passing = {person.id for person in index.people(query, among=among)}
                people = [person for person in people if person.id in passing]
            return people

    def _people_at(self, index: Snapshot, studied_at: str, worked_at: str) -> list[str] | None:
        """None where neither is given."""
        named: dict[Relation, str] = {"studied_at": studied_at, "worked_at": worked_at}
        given = {key: self._checked(key, name, "max_question_chars") for key, name in named.items() if name.strip()}
        if not given:
            return None
        from bioqa.answer.careers import people_at

        return sorted(frozenset.intersection(*(people_at(index, relation, name) for relation, name in given.items())))

    def _fact_finder(self) -> FactFinder:
        from bioqa.indexing.facts import fact_finder

        return fact_finder(self.settings, self._progress)

    @contextmanager
    def _searchable(self) -> Iterator[Snapshot]:
        with self._store.read() as index:
            if index.stamps.embedder != self._models.embedder_stamp:
                raise IndexUnusableError(
                    f"The index was built with the embedder {index.stamps.embedder}, but the settings name "
                    f"{self._models.embedder_stamp}. Run `bioqa index` to embed it again, or change BIOQA_EMBEDDER."
                )
            yield index

    def _checked(self, field: str, text: object, setting: str) -> str:
        if not isinstance(text, str) or not text.strip():
            raise InputError(field, f"The {field} must be some text, and not empty.")
        if len(text) > (most := getattr(self.settings, setting)):
            raise InputError(
                field,
                f"The {field} has {len(text):,} characters, over the limit of {most:,} (BIOQA_{setting.upper()}).",
            )
        return _encodable(text)

    def _turn(self, turn: object) -> str | Context:
        if isinstance(turn, dict):
            turn = _from_json(turn)
        if isinstance(turn, Answer | Context):
            context = turn.context if isinstance(turn, Answer) else turn
            most = self.settings.max_question_chars
            cut = {name: _encodable(getattr(context, name)[:most]) for name in ("question", "topic", "answer")}
            lists = {
                name: [_encodable(item[:most]) for item in getattr(context, name)] for name in ("trail", "person_ids")
            }
            return context.model_copy(update={**cut, **lists, "state": _encodable(context.state)})
        return Context() if turn == "" else self._checked("history", turn, "max_question_chars")


def _from_json(turn: dict[object, object]) -> object:
    """An earlier answer as JSON gave it. Its context is all that counts, or failing that its question."""
    try:
        return Context.model_validate(turn["context"]) if "context" in turn else turn.get("question")
    except ValueError:
        raise InputError("history", "An answer in the history has a `context` that bioqa did not write.") from None


def _encodable(text: str) -> str:
    """Without the lone surrogates that a shell or JSON can deliver, and that no library below accepts."""
    return text.encode("utf-8", "replace").decode("utf-8")


def _listed(field: str, items: Sequence[object] | None) -> Sequence[object]:
    if items is not None and not isinstance(items, list | tuple):
        raise InputError(field, f"`{field}` must be a list.")
    return items or ()


def _at_least(field: str, value: int, least: int) -> int:
    if value < least:
        raise InputError(field, f"`{field}` must be at least {least}, not {value}.")
    return value


def _page(limit: int | None, offset: int) -> tuple[int | None, int]:
    return None if limit is None else _at_least("limit", limit, 0), _at_least("offset", offset, 0)


def _facts_of(index: Snapshot, person_id: str | None) -> FactFilter:
    return FactFilter() if person_id is None else FactFilter(person_ids=[_person(index, person_id).id])


def _person(index: Snapshot, person_id: object) -> Person:
    if person := index.person(_encodable(str(person_id))):
        return person
    raise NotFoundError(f"Nobody has the id {person_id!r}. `bioqa people` lists the ids.")


def _people(index: Snapshot, person_ids: Sequence[str] | None) -> list[Person]:
    found = (_person(index, person_id) for person_id in _listed("person_ids", person_ids))
    return list({person.id: person for person in found}.values())
