"""A director who acts at random on a real database, and what is checked after each step."""

import random
import shutil
import tempfile
from collections import Counter
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from unittest.mock import patch

from hypothesis import assume, note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tdtool.errors import BadInput, Conflict, NoLegalPairing, NotFound
from tdtool.store.events import FILE_NAME, EventStore, Ticket
from tests.trust.director import afterwards, invariants, round_trips, routine
from tests.trust.director.deeds import DEEDS, NothingToDo, Page
from tests.trust.director.shadow import Shadow, scores_of

REFUSALS = (BadInput, Conflict, NoLegalPairing, NotFound)  # the other errors of tdtool's are failures here
HABITS = ("send_twice", "send_from_an_old_page", "undo_and_redo", "restart")
STEPS_A_ROUND = 16  # an event that falls behind this pace is hurried on
STEPS_AT_THE_DESK = 10  # before round 1 is due, since much can only be done then
# Hypothesis mixes larger numbers with constants from whichever modules are loaded, so runs would differ.
ROLLS = st.tuples(*[st.integers(0, 99)] * 2)


@dataclass
class Tally:
    steps: int = 0
    refused: int = 0
    succeeded: Counter = field(default_factory=Counter)  # by deed or habit
    deepest: Counter = field(default_factory=Counter)  # by kind, the latest round that had a result


def _differs(section, event, earlier):
    return earlier is None or section not in earlier.sections or event.people != earlier.people


class Director(RuleBasedStateMachine):
    """One rule chooses among the deeds, because hypothesis gives its own rules no weights."""

    def __init__(self, kind, tally, slow_share, done=frozenset(), seed=0):
        """`slow_share` of the changes are also taken through TRF and csv, and that share of them through a workbook.

        Deeds that are not among those `done` in earlier events are preferred.
        """
        super().__init__()
        self.kind, self.tally, self.slow_share = kind, tally, slow_share
        self.dice, self.keys, self.steps = random.Random(0), count(), 0
        self.done, self.tried, self.seed = set(done), Counter(), f"{kind} {seed}"
        self.shadow, self.checked = Shadow(), None
        self.changes, self.backups = {}, {}  # by id, the event before and after; by name, the event in it
        self.stack = ExitStack()
        self.path = Path(tempfile.mkdtemp()) / FILE_NAME
        self.stack.callback(shutil.rmtree, self.path.parent)
        # Lots follow the dice, and our own engines are spared a child process for each round.
        self.stack.enter_context(patch("random.SystemRandom.getrandbits", lambda _, bits: self.dice.getrandbits(bits)))
        self.stack.enter_context(patch("tdtool.actions.pairing.SEARCHING", ()))
        self._open()
        self.stack.callback(lambda: self.store.close())
        self.pages = [routine.create(self.store, kind)]

    def teardown(self):
        self.stack.close()

    @property
    def now(self):
        return self.pages[-1]

    @initialize(roll=ROLLS)
    def take_entries(self, roll):
        # Otherwise the first event, which may be the only one, would roll nothing but zeros.
        assume(any(roll))
        self.seed += f" {roll}"
        self.dice.seed(self.seed)
        # Faults lie where deeds meet, which they seldom do unless a few are frequent.
        self.favourites = self.dice.sample(list(DEEDS), 12)
        for request in routine.opening(lambda: self._page(self.now), self.kind):
            assert self._send(request, self.now)

    @rule(roll=ROLLS)
    def act(self, roll):
        self.steps += 1
        self.tally.steps += 1
        self.dice.seed(f"{self.seed} {self.steps} {roll}")
        shown = self.dice.choice(self.pages[-6:]) if self.dice.random() < 0.08 else self.now
        name, request = self._choose(self._page(shown))
        note(f"# {name}, from version {shown.version}")
        self.tried[name] += 1
        outdated = shown is not self.now
        if not self._send(request, shown):
            return
        self._count(name, *["send_from_an_old_page"] * outdated)
        if self.dice.random() < 0.1:
            self._undo_and_redo()
        if self.dice.random() < 0.05:
            self.store.close()
            self._open()
            self._count("restart")

    @invariant()
    def holds_together(self):
        event, earlier = self.now.event, self.checked
        assert scores_of(event) == self.shadow.scores, "the results are not those that were acknowledged"
        if event is earlier:
            return
        with closing(EventStore(self.path)) as afresh:
            assert afresh.load(self.now.id) == self.now, "the disk has another event than the memory"
        invariants.check_consistent(event)
        round_trips.check_json(event)
        changed = [each for each in event.sections if self.slow_share == 1 or _differs(each, event, earlier)]
        for section in changed:
            invariants.check_derived(event, section)
            self.tally.deepest[self.kind] = max(self.tally.deepest[self.kind], section.rounds_begun)
        self._check_slow_formats(event, changed)
        self.checked = event

    def _check_slow_formats(self, event, changed):
        # A workbook takes ten times as long as TRF or csv.
        if self.dice.random() < self.slow_share**2:
            round_trips.check_whole_event(event, "xlsx")
            round_trips.check_whole_event(event, "json")
            invariants.check_public(event)
            for section in changed[:1]:
                round_trips.check_can_be_published(event, section)
        for section in changed if self.dice.random() < self.slow_share else ():
            round_trips.check_players_and_games(event, section, "trf")
            round_trips.check_players_and_games(event, section, "csv")

    def _open(self):
        self.store = EventStore(self.path)
        self.store.file.skip_syncing()

    def _page(self, shown):
        history = [each for each in self.store.history(shown.id, 60) if each.id <= shown.version]
        return Page(shown.event, self.dice, history, lambda: self.store.next_to_undo(shown.id), self.backups)

    def _choose(self, page):
        if page.history[0].takes_back and page.chance(0.3):
            with suppress(NothingToDo):
                return "undo_latest", afterwards.undo_latest(page)
        if self.steps > STEPS_AT_THE_DESK and page.chance(0.7 if self._is_behind() else 0.35):
            with suppress(NothingToDo):
                return routine.carry_on(page)
        deeds = list(DEEDS.values())
        weights = [self._weight(each) for each in deeds]
        while True:
            (deed,) = self.dice.choices(deeds, weights)
            with suppress(NothingToDo):
                return deed.name, deed.choose(page)

    def _is_behind(self):
        rounds = max(section.rounds_begun for section in self.now.event.sections)
        return rounds < min((self.steps - STEPS_AT_THE_DESK) // STEPS_A_ROUND, 4)

    def _weight(self, deed):
        usual = deed.weight * (6 if deed.name in self.favourites else 1)
        if deed.name in self.done:
            return usual
        urge = 100 if deed.early and self.steps <= STEPS_AT_THE_DESK else max(deed.weight, 2)
        return usual + 50 * urge / (1 + self.tried[deed.name])

    def _count(self, *names):
        self.done.update(names)
        self.tally.succeeded.update(names)

    def _send(self, request, shown):
        """Whether it changed anything."""
        before, ticket = self.now, Ticket(shown.id, shown.version, f"request {next(self.keys)}")
        try:
            request.send(self.store, ticket)
        except REFUSALS as refusal:
            note(f"#   refused: {refusal}")
            self.tally.refused += 1
            assert self.store.load(before.id) == before, "a refusal changed something"
            assert not self._must_be_undoable(request.undoes), f"an undo is refused for no reason: {refusal}"
            return False
        after = self.store.load(before.id)
        if after.version == before.version:
            assert after == before, "a change is not in the history"
            if request.enters:
                self.shadow.acknowledge(request, shown.event, before.event, after.event)
            return False
        note(f"#   {after.version}: {self.store.history(after.id, 1)[0].summary}")
        self._follow(request, shown, before, after)
        if self.dice.random() < 0.15:
            request.send(self.store, ticket)
            assert self.store.load(before.id) == after, "a request was applied twice"
            self._count("send_twice")
        return True

    def _follow(self, request, shown, before, after):
        self.pages.append(after)
        self.changes[after.version] = before.event, after.event
        for backup in self.store.backups.all():
            self.backups.setdefault(backup.name, before.event)
        if request.undoes:
            earlier, later = self.changes[request.undoes]
            assert after.event == earlier or before.event != later, "an undo does not give the earlier event"
            self.shadow.take_back(earlier, later)
        elif request.restores:
            assert after.event == request.restores, "a backup does not give the earlier event"
            self.shadow.take_back(request.restores, before.event)
        else:
            self.shadow.acknowledge(request, shown.event, before.event, after.event)
        if request.by_engine:
            invariants.check_new_pairings(before.event, after.event)

    def _must_be_undoable(self, change_id):
        """Nothing can depend on a change while the event is just as that left it."""
        if change_id not in self.changes or self.changes[change_id][1] != self.now.event:
            return False
        return any(each.id == change_id and not each.undone for each in self.store.history(self.now.id))

    def _undo_and_redo(self):
        for _ in range(2):
            assert self._send(afterwards.undoing(self.store.history(self.now.id, 1)[0]), self.now)
        self._count("undo_and_redo")
