"""The tags that code asks about in groups, and a glossary of the rest.

A tag comes from one of three places. Each role in the vocabulary's `[cues]` and `[amounts]` is
one, each pattern makes one, and `sentence` and `tagging` give these:

    ANY         any token but a mark that ends a clause
    FUNCTION    a function word
    MODIFIER    any other word or number
    WORD        a modifier that is no number, and has no part in the grammar of a wish
    NOUN        a word that names the product in some title
    CHATTER, PROBLEM, RELATIVE      in the vocabulary's section of that name
    PLURAL, GLUED, WISHED           ends in one "s"; has no space before it; is in a standing wish

These carry notes, which a pattern hands on to the span that it makes:

    VALUE       `attribute` and `value`. It is also a CATEGORY, COLOR, BRAND and so on
    ATTRIBUTE   `names` an attribute, at the positions `named_at`
    NUMBER, FIGURE          `numbers`
    ORDINAL, PLACE          `places`, from 1, or from -1 at the end of the page
    UNIT                    `unit`
    LETTERED, SIZE_CODE     `size`
    ADJECTIVE, COMPARATIVE, SUPERLATIVE     a `measure`, and whether they point `upward`
"""

CUES = (
    "LACKING", "SWAP", "VETO", "EXCEPT", "RESTART", "NEXT", "WAIVE", "WITHDRAW", "OTHERS",
    "CHEAPER", "DEARER", "LOOSEN", "CHANGE", "SHRUG", "ALSO", "REJECT", "ISNT", "DENY", "LIKEWISE",
    "BROWSE", "INSIST", "HEDGE", "WANT", "PAUSE", "HANDOFF", "GREETING", "THANKS", "FAREWELL",
    "REMARK",
)  # fmt: skip
"""Words that shape a sentence. Of two that are as long, the earlier is read."""

CONTENT = frozenset(("VALUE", "SIZE", "LETTERED", "SIZE_CODE", "AMOUNT", "CODE", "WORD"))
"""What a shopper can want."""

GLUE = "GLUE"
"""In the chosen reading, a function word or a mark that is part of nothing else."""

CHANGES = frozenset(("CHANGE", "SWAP", "WITHDRAW", "VETO", "RESTART"))
DESIRES = frozenset(("WANT", "INSIST", "HEDGE", "NEXT"))
SHRUGS = frozenset(("SHRUG", "WAIVE", "BROWSE"))
MANNERS = ("FAREWELL", "THANKS", "GREETING", "REMARK")
"""Small talk. Of several in one message, the earliest here is answered."""
