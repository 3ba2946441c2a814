from hypothesis import given
from hypothesis import strategies as st

from carryon.graph.join import Join
from carryon.graph.streams import Stream
from carryon.messages.base import Stamped

LEAD, FAST, SLOW = Stream("lead", Stamped), Stream("fast", Stamped), Stream("slow", Stamped, every=4)


def feed(join, *arrivals):
    for stream, step in arrivals:
        join.add(stream, Stamped(step=step))
    return [(s.lead.step, s[FAST] and s[FAST].step, s[SLOW] and s[SLOW].step) for s in join.ready()]


@given(st.permutations([LEAD] * 12 + [FAST] * 12 + [SLOW] * 3))
def test_in_lockstep_the_order_of_arrival_changes_nothing(order):
    join, sent, steps = Join(LEAD, {FAST: 0, SLOW: 2}, lockstep=True), dict.fromkeys(order, 0), []
    for stream in order:
        steps += feed(join, (stream, sent[stream]))
        sent[stream] += stream.every
    slow = [None] * 2 + [0] * 4 + [4] * 4 + [8] * 2
    assert steps == list(zip(range(12), range(12), slow, strict=True))


def test_in_real_time_a_slow_stream_is_never_awaited_and_a_fast_one_only_for_a_step():
    join = Join(LEAD, {FAST: 0, SLOW: 2}, lockstep=False)
    assert feed(join, (LEAD, 20), (FAST, 20)) == [(20, 20, None)]
    assert feed(join, (LEAD, 21)) == []
    assert feed(join, (LEAD, 22)) == [(21, 20, None)]


def test_in_real_time_a_busy_node_skips_to_the_newest_step():
    join = Join(LEAD, {FAST: 0}, lockstep=False)
    assert feed(join, *[(stream, step) for step in range(9) for stream in (LEAD, FAST)]) == [(8, 8, None)]


def test_repeated_and_late_messages_and_old_trials_are_dropped():
    join = Join(LEAD, {}, lockstep=True)
    assert [step for step, *_ in feed(join, (LEAD, 1), (LEAD, 1), (LEAD, 0), (LEAD, 2))] == [1, 2]
    join.add(LEAD, Stamped(trial=1, step=0))
    assert [step for step, *_ in feed(join, (LEAD, 3))] == [0]
