"""The organisations of one version of the index. A short name means what the other bios spell out."""

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bioqa.answer.careers.organisations.naming import organisation_named, short_forms
from bioqa.answer.careers.organisations.register import Organisation, Words, register
from bioqa.answer.careers.places import Area, Place, is_country_or_state, place_in_name, place_written
from bioqa.lang.careers import stage_named
from bioqa.lang.organisations import CHILDRENS_WORDS, SCHOOL_WORDS, UNIT_WORDS, name_words
from bioqa.store import Mention, Snapshot

_ACRONYM = re.compile(r"([A-Z][\w&/-]*[A-Z][\w/]*)\)")
# Organisations with one site, so that where one bio puts them holds for every bio.
_SETTLED_SECTORS = ("academia", "research", "healthcare")
# Shorter words are one letter from too many other names.
_TYPO_FROM = 7


class Directory:
    def __init__(self, mentions: Sequence[Mention], brackets: Iterable[tuple[str, str]]) -> None:
        """Each table is worked out when first needed, since most questions about one person need none."""
        self._mentions, self._brackets = mentions, list(brackets)
        self._identities: dict[str, Organisation] = {}
        self._places: dict[tuple[str, str | None], Place] = {}

    def identify(self, name: str) -> Organisation:
        """The whole organisation that a name stands for, or is a part of."""
        return self._identities.get(name) or self._identify(name)

    def names_of(self, organisations: Iterable[Organisation]) -> set[str]:
        """Every way in which the bios write these organisations or their parts."""
        return {name for organisation in organisations for name in self._names.get(organisation, ())}

    def names_in_sector(self, sector: str | None) -> set[str]:
        return self.names_of(organisation for organisation in self._names if organisation.sector == sector)

    def names_in_area(self, area: Area) -> frozenset[str]:
        """Those that some bio puts there, or in the same country without saying where."""
        places = self._names_by_place.items()
        return frozenset(name for place, names in places if any(place) and area.may_hold(place) for name in names)

    def names_matching(self, typed: str) -> set[str]:
        """The bios' names for what a question names. A unit means that unit, and not the rest of its organisation."""
        return self._names_matching(typed) or self._names_matching(self._respelt(typed))

    def _names_matching(self, typed: str) -> set[str]:
        words, meant = name_words(typed), self.identify(typed)
        holding = self._holding(words)
        if self.is_unit(typed):
            return holding
        same = self.names_of([meant, *(register().well_known(words) or list(self._shortened.get(words, ())))])
        if meant.sector != "academia":
            return same | holding
        campuses = self.names_of(one for one in self._names if len(words) > 1 and one.words[: len(words)] == words)
        unplaced = {name for name in holding if self._may_be_a_unit(name)}
        return same | campuses | unplaced | self._short_for(meant, typed)

    def _may_be_a_unit(self, name: str) -> bool:
        """A team or lab that names no school, such as "Norvik Optics Group"."""
        words = set(name_words(name))
        return self.identify(name).sector in (None, "research", "other") and not words & {"school", *CHILDRENS_WORDS}

    def is_unit(self, typed: str) -> bool:
        words = name_words(typed)
        if register().find(words):
            return register().is_part(words)
        whole = self.identify(typed)
        beyond = set(words) - set(whole.words)
        return len(words) > 1 and bool(beyond) and (whole.sector == "industry" or not UNIT_WORDS.isdisjoint(beyond))

    def locate(self, name: str, written: str | None) -> Place:
        """Where someone was: as their bio says, or else where the organisation is."""
        if (place := self._places.get((name, written))) is None:
            seat = self._seat(name)
            place = place_written(written, seat.country).within(seat) if written else seat
            self._places[name, written] = place
        return place

    def _seat(self, name: str) -> Place:
        organisation = self.identify(name)
        if organisation.place:
            return place_written(organisation.place)
        is_school = organisation.sector == "academia"
        place = place_in_name(name, organisation.country, is_school=is_school)
        if is_school and not place.country and (country := register().country_of(organisation.words)):
            place = place_in_name(name, country, is_school=True)
        for spelling in self._names.get(organisation, ()) if is_school and not place.city else ():
            place = place.within(place_in_name(spelling, organisation.country, is_school=True))
        if organisation.sector in _SETTLED_SECTORS and (told := self._written_places.get(organisation)):
            place = place.within(place_written(told.most_common(1)[0][0], place.country))
        return place

    @functools.cached_property
    def _named(self) -> dict[str, Organisation]:
        """What each name stands for by itself."""
        return {mention.value: organisation_named(mention.value) for mention in self._mentions}

    @functools.cached_property
    def _present(self) -> set[Organisation]:
        return set(self._named.values())

    @functools.cached_property
    def _shortened(self) -> dict[Words, set[Organisation]]:
        meant: defaultdict[Words, set[Organisation]] = defaultdict(set)
        for name, organisation in self._named.items():
            for form in short_forms(organisation, name):
                meant[form].add(organisation)
        return meant

    @functools.cached_property
    def _declared(self) -> dict[Words, set[Organisation]]:
        meant: defaultdict[Words, set[Organisation]] = defaultdict(set)
        for name, after in self._brackets:
            if (found := _ACRONYM.match(after)) and not (is_country_or_state(found[1]) or stage_named(found[1])):
                meant[name_words(found[1])].add(organisation_named(name))
        return meant

    @functools.cached_property
    def _names(self) -> dict[Organisation, list[str]]:
        self._identities = {name: self._identify(name) for name in self._named}
        names: defaultdict[Organisation, list[str]] = defaultdict(list)
        for name, organisation in self._identities.items():
            names[organisation].append(name)
        return names

    @functools.cached_property
    def _names_by_place(self) -> dict[Place, set[str]]:
        names: defaultdict[Place, set[str]] = defaultdict(set)
        for mention in self._mentions:
            names[self.locate(mention.value, mention.place)].add(mention.value)
        return names

    @functools.cached_property
    def _written_places(self) -> dict[Organisation, Counter[str]]:
        places: defaultdict[Organisation, Counter[str]] = defaultdict(Counter)
        for mention in self._mentions:
            if mention.place:
                places[self.identify(mention.value)][mention.place] += mention.facts
        return places

    @functools.cached_property
    def _by_word(self) -> dict[str, set[str]]:
        names: defaultdict[str, set[str]] = defaultdict(set)
        for name in self._named:
            for word in name_words(name):
                names[word].add(name)
        return names

    def _holding(self, words: Words) -> set[str]:
        """The names that hold all of these words."""
        wanted = [word for word in words if word not in ("team", "group")] or words
        return set.intersection(*(self._by_word.get(word, set()) for word in wanted)) if wanted else set()

    def _respelt(self, typed: str) -> str:
        """With each long word that no name holds changed to the only one that it can be a slip for."""
        if register().find(name_words(typed)):
            return typed
        return " ".join(self._word_meant(word) for word in typed.split())

    def _word_meant(self, typed: str) -> str:
        word = "".join(name_words(typed))
        if len(word) < _TYPO_FROM or word in self._by_word or register().find(("university", word)):
            return typed
        near = process.extract(word, list(self._by_word), scorer=OSA.distance, score_cutoff=1, limit=2)
        return near[0][0] if len(near) == 1 else typed

    def _short_for(self, school: Organisation, typed: str) -> set[str]:
        """Short names that no bio spells out, and that fit the school that a question does."""
        forms = set(short_forms(school, typed))
        candidates = {name for form in forms for name in self._holding(form) if name_words(name) == form}
        return {name for name in candidates if self.identify(name).words == name_words(name)}

    def _identify(self, name: str) -> Organisation:
        words, own = name_words(name), organisation_named(name)
        if register().find(words) or not SCHOOL_WORDS.isdisjoint(own.words) or own.place:
            return own
        if found := self._spelt_out(words, own):
            return found
        is_unit = len(words) > 1 and name[:2].isupper() and (name.isupper() or not UNIT_WORDS.isdisjoint(words[1:]))
        return (is_unit and self._spelt_out(words[:1], own)) or own

    def _spelt_out(self, words: Words, own: Organisation) -> Organisation | None:
        """The one organisation that a short name can mean here."""
        shared = set(register().well_known(words))
        if len(shared) == 1:
            return shared.pop()
        for candidates in (self._declared.get(words, set()), shared & self._present, self._shortened.get(words, set())):
            if others := candidates - {own}:
                return others.pop() if len(others) == 1 else None
        if shared or own.sector != "industry":
            return None
        return register().find(("university", *words)) or register().find((*words, "university"))


def directory_of(snapshot: Snapshot) -> Directory:
    return snapshot.remember(_read_directory)


def _read_directory(snapshot: Snapshot) -> Directory:
    return Directory(snapshot.facts.mentions(), snapshot.facts.brackets())
