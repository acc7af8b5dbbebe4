"""How does a turn go?

A message, a host's call (`calls`) and the assistant's own page (`system_acts`) all end in acts,
and `tracker.track` is the one function by which they change the state. It goes by `confidence`
for what to act on, `agenda` for what comes next, and `basket` for what is chosen. `turns` puts
it together with the policy, which decides what to show.
"""
