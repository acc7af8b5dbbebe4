"""How does a turn go?

`turns` hears a message, or `calls` a host, and both end in acts. `applying` changes the state by
them, and the policy decides what to show. `replying` then words the outcome: a page (`results`),
an answer (`answering`), a comparison (`comparing`) or a choice (`choosing`).
"""
