"""The stances that a message can take to something that it names."""

WANT = "want"
INSIST = "insist"
REVERSE = "reverse"
"""Of a limit: it is the other way round, as in "nothing over $50"."""
REJECT = "reject"
"""Refused before it is named: "no wool"."""
VETO = "veto"
"""Refused after it is named: "wool is out"."""
LACK = "lack"
"""As in "wool-free"."""
DENY = "deny"
"""Said not to happen: "won't shrink"."""
WITHDRAW = "withdraw"
"""As in "forget the wool"."""
WAIVE = "waive"
"""As in "wool isn't essential"."""

WANTING = (WANT, INSIST, REVERSE)
REFUSING = (REJECT, VETO, LACK)
LETTING_GO = (WITHDRAW, WAIVE)
