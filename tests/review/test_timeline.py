"""The delay's promise: nothing early, everything eventually, and no growth over a day."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tdtool.review.timeline import STEPS, Timeline

PAUSES = st.one_of(st.integers(0, 8).map(lambda quarters: quarters / 4), st.integers(0, 1000))


@settings(max_examples=150)
@given(st.sampled_from([0, 6, 900]), st.lists(st.tuples(PAUSES, st.sets(st.sampled_from("abc"))), max_size=40))
def test_nothing_is_early_and_everything_comes_in_order(delay, events):
    timeline, now, seen, shown = Timeline(delay), 0.0, [], {}
    for pause, boards in [*events, (delay + delay / STEPS, set())]:
        now += pause
        # A change's value is its place in `seen`.
        timeline.record(dict.fromkeys(boards, len(seen)), now)
        seen.append((now, boards))
        for board, change in timeline.release(now).items():
            assert now >= seen[change][0] + delay
            assert change > shown.get(board, -1)
            shown[board] = change
        overdue = [change for change, (at, _) in enumerate(seen) if now >= at + delay + delay / STEPS]
        assert all(shown[board] >= change for change in overdue for board in seen[change][1])
    assert (len(timeline), timeline.wait(now)) == (0, None)


def test_a_change_in_every_second_of_a_day_does_not_pile_up():
    timeline, most = Timeline(900), 0
    for second in range(86_400):
        timeline.record({"a": second}, second)
        shown = timeline.release(second)
        assert not shown or shown["a"] == second - 900
        most = max(most, len(timeline)) if second % 997 == 0 else most
    assert most <= STEPS + 2
