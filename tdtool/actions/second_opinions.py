"""The other Dutch engine pairs each new round again, in a child process that no request waits for.

An answer is filed under the fingerprint of the pairing that it was asked about, so it cannot pass for another's.
"""

import logging
import threading
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from tdtool.actions.cancelling import UnderWay
from tdtool.actions.pairing import engine_for
from tdtool.errors import OUR_FAULT, Cancelled, NoLegalPairing, StorageTrouble, TdtoolError
from tdtool.pairing.records import recorded_pairing
from tdtool.pairing.second_opinion import OTHER_ENGINE, Answer, agree, answer_of, record_to_check
from tdtool.store.events import EventStore
from tdtool.store.second_opinions import fingerprint
from tdtool.tournament.model import Event, PairingRecord, PairingSystem, Round, Section
from tdtool.tournament.pairing_rules import DutchEngine

MOST_CHILDREN = 2  # a large section holds up no small ones, and the director's pages keep a share of a laptop
MOST_PLAYERS_UNASKED = 2000  # gacrux needs over a gigabyte for these, and its need grows with their square
ENDING_SECONDS = 5


class Verdict(StrEnum):
    CHECKING = "checking"
    MATCHES = "matches"
    DIFFERS = "differs"  # and the director has yet to choose
    CHOSEN = "chosen"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Opinion:
    verdict: Verdict
    fingerprint: str
    record: PairingRecord
    answer: Answer | None = None
    trouble: str = ""  # why there is no answer; it names players through `mention`

    @property
    def first(self) -> str:
        return self.record.engine

    @property
    def second(self) -> str:
        return OTHER_ENGINE[self.record.engine].label

    @property
    def second_with_version(self) -> str:
        """Our own engine's version would be taken for tdtool's."""
        by_gacrux = self.second == DutchEngine.GACRUX.label
        return f"{self.second} {self.answer.version}" if self.answer and by_gacrux else self.second


@dataclass(frozen=True, slots=True)
class _Asked:
    event: str
    section: int
    round: int
    fingerprint: str


class SecondOpinions:
    """For all threads. The store is never called under the lock, because a transaction may ask for an opinion."""

    def __init__(self, store: EventStore, *, asking: bool = True) -> None:
        self._store, self._asking = store, asking
        self._lock = threading.Lock()
        self._under_way = UnderWay()
        self._open: dict[_Asked, PairingRecord] = {}  # waiting or running, the oldest first
        self._running: set[_Asked] = set()
        self._workers: set[threading.Thread] = set()
        self._answers: dict[_Asked, Answer] = {}
        self._troubles: dict[_Asked, str] = {}  # not stored: after a restart the check is tried again
        self._fingerprints: dict[tuple[str, int, int], tuple[PairingRecord, str]] = {}

    def on(self, event_id: str, section: Section, shown: Round) -> Opinion | None:
        """None for a round that has no second opinion. The check of a section's latest round starts if it has not."""
        if not (record := record_to_check(shown)):
            return None
        asked = self._asked(event_id, section.id, shown.number, record)
        known = self._answers.get(asked) or self._store.second_opinions.find(event_id, asked.fingerprint)
        with self._lock:
            answer = self._answers.setdefault(asked, known) if known else self._answers.get(asked)
            if answer and agree(record, answer.pairing):
                return Opinion(Verdict.MATCHES, asked.fingerprint, record, answer)
            if answer or record.preferred_to:
                return Opinion(
                    Verdict.CHOSEN if record.preferred_to else Verdict.DIFFERS, asked.fingerprint, record, answer
                )
            if shown.number == len(section.rounds) and asked not in self._open and asked not in self._troubles:
                self._start_unasked(asked, record)
            if trouble := self._troubles.get(asked):
                return Opinion(Verdict.FAILED, asked.fingerprint, record, trouble=trouble)
            return Opinion(Verdict.CHECKING, asked.fingerprint, record) if asked in self._open else None

    def follow(self, event_id: str, event: Event | None) -> None:
        """After a change: stop the checks of pairings that are gone, and start those of new ones."""
        sections = {section.id: section for section in (event.sections if event else ())}
        with self._lock:
            for asked in [each for each in self._open if each.event == event_id]:
                rounds = sections[asked.section].rounds if asked.section in sections else ()
                record = record_to_check(rounds[asked.round - 1]) if asked.round <= len(rounds) else None
                if not record or self._asked(event_id, asked.section, asked.round, record) != asked:
                    self._drop(asked)
        for section in sections.values():
            if section.rounds:
                self.on(event_id, section, section.rounds[-1])

    def retry(self, event_id: str, section: Section, shown: Round) -> None:
        if record := record_to_check(shown):
            asked = self._asked(event_id, section.id, shown.number, record)
            with self._lock:
                if self._troubles.pop(asked, None):
                    self._start(asked, record)

    def note_turned_down(self, event_id: str, taken: Round, turned_down: PairingRecord) -> None:
        """The pairing that the director gave up is the second opinion on the one that they took."""
        assert taken.record
        answer = Answer(turned_down.engine, turned_down.engine_version, recorded_pairing(turned_down))
        self._save(event_id, fingerprint(taken.record, taken.number), answer)

    def close(self) -> None:
        """Ends the children, and starts no more."""
        with self._lock:
            self._asking, workers = False, list(self._workers)
            for asked in list(self._open):
                self._drop(asked)
        for worker in workers:
            worker.join(ENDING_SECONDS)

    def _asked(self, event_id: str, section_id: int, number: int, record: PairingRecord) -> _Asked:
        # Every saved result comes by here, and a large field's fingerprint takes as long as the saving.
        place = event_id, section_id, number
        known = self._fingerprints.get(place)
        if not known or known[0] is not record:
            known = self._fingerprints[place] = record, fingerprint(record, number)
        return _Asked(*place, known[1])

    def _start_unasked(self, asked: _Asked, record: PairingRecord) -> None:
        by_gacrux = OTHER_ENGINE[record.engine] is DutchEngine.GACRUX
        if by_gacrux and sum(each.present for each in record.inputs) > MOST_PLAYERS_UNASKED:
            self._troubles[asked] = (
                f"For more than {MOST_PLAYERS_UNASKED:,} players it needs gigabytes of memory, "
                "so it starts only with “Check again”."
            )
        else:
            self._start(asked, record)

    def _start(self, asked: _Asked, record: PairingRecord) -> None:
        if not self._asking or asked in self._open:
            return
        self._open[asked] = record
        if len(self._workers) < MOST_CHILDREN:
            worker = threading.Thread(target=self._work, name="second opinion", daemon=True)
            worker.start()
            self._workers.add(worker)

    def _drop(self, asked: _Asked) -> None:
        del self._open[asked]
        self._under_way.cancel(asked)

    def _work(self) -> None:
        while True:
            with self._lock:
                asked = next((each for each in self._open if each not in self._running), None)
                if asked is None:
                    self._workers.remove(threading.current_thread())
                    return
                self._running.add(asked)
                record = self._open[asked]
            outcome = self._check(asked, record)
            if isinstance(outcome, Answer):
                self._save(asked.event, asked.fingerprint, outcome)
            with self._lock:
                self._running.remove(asked)
                # One that was cancelled stays open if it has been asked again meanwhile, as after Undo.
                if outcome and self._open.pop(asked, None):
                    if isinstance(outcome, Answer):
                        self._answers[asked] = outcome
                    else:
                        self._troubles[asked] = outcome

    def _check(self, asked: _Asked, record: PairingRecord) -> Answer | str | None:
        """The answer, or why there is none. None if it was cancelled."""
        other = OTHER_ENGINE[record.engine]
        try:
            with (
                engine_for(PairingSystem.DUTCH, apart=True, dutch=other) as engine,
                self._under_way.watching(asked, engine),
            ):
                return answer_of(engine, record, asked.round) if asked in self._open else None
        except Cancelled:
            return None
        except NoLegalPairing as error:
            return f"It finds no legal pairing, where {other.other.label} found this one. {error}"
        except TdtoolError as error:
            return str(error).removesuffix(" Nothing was paired.")
        except Exception:
            logging.getLogger(__name__).exception("The second opinion on round %d failed", asked.round)
            return OUR_FAULT

    def _save(self, event_id: str, paired: str, answer: Answer) -> None:
        with suppress(StorageTrouble):  # the engine can be asked again, and the director's next change will tell
            self._store.second_opinions.save(event_id, paired, answer)
