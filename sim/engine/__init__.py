"""The rules of a fight, written once and compiled with mypyc.

Nothing here knows who keeps time: a clock calls `Fight.begin`, then `begin_round` and
`take_turn` when they are due, then `Fight.finish`.

`i64` wraps when compiled and not when interpreted, so all arithmetic must stay in range; the
limits in `sim.limits` see to that. There are no floats, so every machine plays the same fight.
"""
