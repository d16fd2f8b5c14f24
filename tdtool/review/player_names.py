"""Which of a tournament's players a PGN can mean by a name and a FIDE ID."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from tdtool.errors import BadInput
from tdtool.rating.club.matching import is_respelled
from tdtool.review.game import Game
from tdtool.tournament.model import Person
from tdtool.tournament.spelling import spellings, words
from tdtool.tournament.values import TITLES, parse_id

# In "Im Sung" and "IM, Sung" it is a surname.
TITLE = re.compile(rf"\A(?!(?-i:Im) )(?:{'|'.join(TITLES)})\.?\s+(?=\w)", re.IGNORECASE)
RATING = re.compile(r"\(\d{3,4}\)\Z")
JOINED_INITIALS = re.compile(r"(?<=[,\s])[A-Z]{2,3}\Z")


@dataclass(frozen=True, slots=True)
class Written:
    """A player as a PGN has them."""

    name: str
    fide_id: str | None = None

    def has_id_of(self, person: Person) -> bool | None:
        """None unless both have an ID."""
        return int(self.fide_id) == int(person.fide_id) if self.fide_id and person.fide_id else None


def players_of(game: Game) -> tuple[Written, Written]:
    return Written(game.white or "", _fide_id(game, "White")), Written(game.black or "", _fide_id(game, "Black"))


class _Name:
    def __init__(self, text: str) -> None:
        text = RATING.sub("", TITLE.sub("", text))
        self.words = sorted(words(text))
        self.plain = sorted(map(_plain, self.words))
        self.surname = set(map(_plain, words(text.partition(",")[0]))) if "," in text else set()


class Roll:
    """The players of an event, to look up by what a PGN says."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._by_word: dict[str, dict[Person, _Name]] = defaultdict(dict)
        self._by_id: dict[int, set[Person]] = defaultdict(set)
        self._found: dict[str, set[Person]] = {}
        self._meant: dict[Written, set[Person]] = {}
        for person in people:
            name = _Name(person.name)
            for word in name.plain:
                self._by_word[word][person] = name
            if person.fide_id:
                self._by_id[int(person.fide_id)].add(person)

    def who(self, written: Written) -> set[Person]:
        """Everyone who fits best. An ID decides, unless the name is plainly another player's."""
        named = self.named(written.name)
        if by_id := self._by_id.get(int(written.fide_id or 0)):
            return by_id & named if named else by_id
        return {person for person in named if written.has_id_of(person) is None}

    def could_mean(self, written: Written) -> set[Person]:
        """Like `who`, but a name that is nobody's may be misspelt in one of its words."""
        if written not in self._meant:
            # A name that is another player's is no slip of the pen: siblings' names are alike too.
            near = () if self.named(written.name) else self._sharing_a_word(_Name(written.name))
            self._meant[written] = self.who(written) or {person for person in near if _is_misspelt(written, person)}
        return self._meant[written]

    def named(self, text: str) -> set[Person]:
        """The name itself comes before its other spellings, and those before a name that is shorter or longer."""
        if text not in self._found:
            name = _Name(text)
            near = self._sharing_a_word(name)
            # "Duda,JK" has two initials, but "Wang, YI" has none.
            apart = _Name(JOINED_INITIALS.sub(lambda initials: " ".join(initials[0]), text))
            self._found[text] = (
                {person for person, own in near.items() if own.words == name.words}
                or {person for person, own in near.items() if own.plain == name.plain}
                or {person for person, own in near.items() if _is_shortened(name, own) or _is_shortened(apart, own)}
            )
        return self._found[text]

    def _sharing_a_word(self, name: _Name) -> dict[Person, _Name]:
        return {person: own for word in name.plain for person, own in self._by_word.get(word, {}).items()}


def could_be_one(name: str, other: str) -> bool:
    """Whether they are alike but for order, accents, a title, or given names that are shortened or left out."""
    if name == other:
        return True
    one, another = _Name(name), _Name(other)
    return one.plain == another.plain or _is_shortened(one, another)


def _is_misspelt(written: Written, person: Person) -> bool:
    """Karjakin and Karyakin are, but Player 11 and Player 12 are not."""
    same_digits = re.findall(r"\d+", written.name) == re.findall(r"\d+", person.name)
    return same_digits and written.has_id_of(person) is None and is_respelled(TITLE.sub("", written.name), person.name)


def _is_shortened(one: _Name, other: _Name) -> bool:
    """They share a whole word, and each further word of the shorter begins a word of the other, or the reverse."""
    shared = set(one.plain) & set(other.plain)
    if not any(len(word) > 1 for word in shared):
        return False
    # A first name in common says little: "Li, Chao" is not "Liu, Chao", nor "Lee, Ann" "Ann, L".
    if any(name.surname and not name.surname & shared for name in (one, other)) and not _has_every_word(one, other):
        return False
    fewer, more = sorted(([word for word in name.plain if word not in shared] for name in (one, other)), key=len)
    for word in sorted(fewer, key=len, reverse=True):
        partner = next((each for each in more if _begins(word, each) or _begins(each, word)), None)
        if partner is None:
            return False
        more.remove(partner)
    return True


def _has_every_word(one: _Name, other: _Name) -> bool:
    """Where lists disagree on which name is the surname: "Gujrathi, Vidit" and "Vidit, Santosh Gujrathi"."""
    fewer, more = sorted((set(one.plain), set(other.plain)), key=len)
    return len(fewer) > 1 and fewer <= more


def _begins(short: str, word: str) -> bool:
    return short.isalpha() and word.startswith(short)


def _plain(word: str) -> str:
    """The one spelling that Müller, Mueller and Muller have in common."""
    return min(spellings(word), key=len, default=word)


def _fide_id(game: Game, side: str) -> str | None:
    try:
        return parse_id(game.tag(f"{side}FideId") or "")
    except BadInput:
        return None
