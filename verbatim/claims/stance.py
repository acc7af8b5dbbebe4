"""What a sentence says of a thing that it names: that it has it, lacks it, may have it, and so on.

The cues are in the vocabulary's `[stances]`. A mention with no cue near it is an affirmation. A
negation's scope is kept narrow, because a denial that is missed only hides a product, whereas one
that is imagined shows an allergen: in "no-bake almond bars" the almonds are not denied.
"""

from __future__ import annotations

from typing import NamedTuple

from verbatim.claims.passages import TITLE
from verbatim.claims.scope import HAVING, JOINERS, LONGEST_ITEM, NOT, STOPS, Scope
from verbatim.index.extract.details import NO, YES, flag_of

AFFIRMS, DECLARES, DENIES, HEDGES = "affirms", "declares", "denies", "hedges"
HINTS, IMITATES, COATS, FLAVORS = "hints", "imitates", "coats", "flavors"
OMITS, ASIDE = "omits", "aside"
"""For nuts: "nuts add crunch", "contains nuts", "nut-free", "may contain nuts", a denial that may
not reach them, "nut-look", "nut veneer", "nut flavored", "nuts not included", "great with nuts"."""

FAR_BEFORE = frozenset(("no", "without", "misfit", "omits", "trace", "doubt", "aside", "sufferer"))
FAR_AFTER = frozenset(("free", "omitted", "possible"))
NEAR_BEFORE = frozenset(("non", "faux", "alias", "likeness", "simile", "free"))
NEAR_AFTER = frozenset(("look", "plated", "flavored", "topic", "nil"))
"""The roles that can change a stance, by where their cues stand."""
DENYING = frozenset(("no", "non", "without", "misfit", "free", "nil"))

_ANSWERED_NO = {AFFIRMS: DENIES, DECLARES: DENIES, DENIES: HEDGES}


class Stance(NamedTuple):
    """`start` and `end` take in the cue as well as the mention."""

    kind: str
    start: int
    end: int


def stance_in(scope: Scope) -> Stance:
    stance = _denial(scope) or _nearby(scope) or _affirmation(scope)
    kind = HEDGES if _is_hedged(scope, stance) else stance.kind
    if kind == DENIES and scope.follows("elsewhere"):  # "Also available nut-free"
        kind = ASIDE
    if kind == DENIES and stance.end == scope.end and scope.is_restricted():
        kind = ASIDE
    if kind == DENIES and (reply := scope.sentence.reply_to(scope.start)) not in (None, YES):
        kind = HEDGES if reply == NO else ASIDE  # "Is it nut-free? No"
    if scope.end < scope.sentence.start:
        return Stance(_as_answered(scope, kind), 0, scope.sentence.start - 1)
    if _is_answered_no(scope, stance.end):
        return Stance(_ANSWERED_NO.get(kind, ASIDE), stance.start, stance.end + 2)
    return stance._replace(kind=kind)


def _is_answered_no(scope: Scope, end: int) -> bool:
    """As in "Waterproof: No", but not "Almonds: No. 1 grade"."""
    mark, answer, following, last = map(scope.word, range(end, end + 4))
    is_whole = not (following.isalnum() or last.isdigit())
    return mark in (":", "-") and "nil" in scope.roles(answer) and is_whole


def _is_hedged(scope: Scope, stance: Stance) -> bool:
    """A "nut-free facility" is no hedge, but "cannot be guaranteed nut-free" is."""
    if scope.follows("doubt"):
        return True
    if stance.kind == DENIES:
        return scope.is_negated(stance.start) or scope.precedes("caveat")
    is_plain = stance.kind in (AFFIRMS, DECLARES)
    return is_plain and (scope.follows("trace") or scope.precedes("possible"))


def _affirmation(scope: Scope) -> Stance:
    cue = scope.governing()
    is_aside = cue and cue[2] & {"aside", "sufferer"} and scope.opens_item(scope.start, cue[1])
    if cue and is_aside and scope.is_list(cue[1]) and scope.is_closed(cue[1], JOINERS):
        return Stance(ASIDE, cue[0], scope.end)
    if scope.is_negated(scope.start) and not (cue and cue[2] & HAVING):  # "Do not put in an oven"
        return Stance(HINTS, scope.start, scope.end)
    is_denying = cue and cue[2] & {"no", "without"} and _is_described_after(scope, cue[1])
    if cue and (is_denying or ("misfit" in cue[2] and scope.is_list(cue[1]))):
        return Stance(HINTS, cue[0], scope.end)
    simile = next((c for c in reversed(scope.before) if "simile" in c[2]), None)
    if simile and _is_described_after(scope, simile[1]) and not (cue and cue[2] & HAVING):
        return Stance(HINTS, simile[0], scope.end)  # "Warm like Shetland wool"
    is_declared = (cue and cue[2] & HAVING) or scope.share() is not None
    return Stance(DECLARES if is_declared else AFFIRMS, scope.start, scope.end)


def _is_described_after(scope: Scope, cue_end: int) -> bool:
    """As in "no external speakers", which leaves open whether there are any."""
    lead = scope.words[cue_end : scope.start]
    is_one_phrase = len(lead) < LONGEST_ITEM and all(map(str.isalnum, lead))
    return is_one_phrase and JOINERS.isdisjoint(lead) and scope.closes_item()


def _nearby(scope: Scope) -> Stance | None:
    start, end = scope.start, scope.end
    after = next((c for c in scope.after if c[0] == end), (end, end, frozenset()))
    for role, kind in (("plated", COATS), ("look", IMITATES), ("flavored", FLAVORS)):
        if role in after[2]:
            return Stance(kind, start, after[1])
    if "topic" in after[2] and not scope.follows("contains"):
        return Stance(ASIDE, start, after[1])
    before = next((c for c in scope.before if c[1] == start), (start, start, frozenset()))
    is_faux = "faux" in before[2] or ("alias" in before[2] and _names_an_imitation(scope))
    if is_faux:
        return Stance(IMITATES, before[0], end)
    # "Feels like fine Irish linen"
    likeness = (c for c in scope.before if "likeness" in c[2] and start - c[1] <= LONGEST_ITEM)
    cue = next(
        (c for c in likeness if all(map(scope.may_describe, scope.words[c[1] : start]))), None
    )
    return cue and Stance(IMITATES, cue[0], end)


def _names_an_imitation(scope: Scope) -> bool:
    """As "vegan leather" is faux leather, though "vegan cotton" is cotton."""
    key = " ".join(scope.sentence.terms[scope.start - 1 : scope.end])
    concept = scope.vocabulary.concepts.meanings.get(key)
    return concept is not None and "faux" in scope.roles(concept.name.split()[0])


def _denial(scope: Scope) -> Stance | None:
    return _before_free(scope) or _after_no(scope) or _not_included(scope)


def _before_free(scope: Scope) -> Stance | None:
    """As in "nut-free" and "dairy, soy and nut free", but not "with nuts and gluten free"."""
    cue = next((c for c in scope.after if "free" in c[2] or c[2] & HAVING), None)
    if not cue or "free" not in cue[2]:
        return None
    between, found = scope.words[scope.end : cue[0]], Stance(DENIES, scope.start, cue[1])
    if not between or between == (":",):
        return found
    items = scope.items(scope.end, cue[0])
    if items[0] or not all(map(scope.is_one_thing, items[1:])):
        return None
    # Neither "Peanut, Gluten Free" nor "Peanut, Vegan, Gluten Free" is a list of what it lacks.
    is_listing = len(items) > 2 and all(map(scope.is_substance, items[1:-1]))
    if JOINERS.isdisjoint(between) and not is_listing:
        return None
    if any("quality" in scope.roles(word) for word in between):
        return None
    governing = scope.governing()
    # In "with gold plating, nickel and lead free", the list of what it has is over.
    is_over = scope.word(scope.start - 1) == "," and "plated" in scope.roles_at(scope.start - 2)
    if governing and governing[2] & HAVING and scope.is_list(governing[1]) and not is_over:
        return None
    # "Peanuts and gluten-free pretzels" has peanuts, and "peanut and gluten free" has none.
    is_plural = [scope.word(at - 1).endswith("s") for at in (scope.end, cue[0])]
    is_joined = between[0] in JOINERS or scope.opens_item(scope.start)
    return found if is_joined and is_plural != [True, False] else found._replace(kind=HINTS)


def _after_no(scope: Scope) -> Stance | None:
    """As in "no nuts" and "free of a, b and c". "No nut oils" leaves nuts open."""
    if not (cue := scope.governing()) or cue[2] & HAVING or cue[2] & {"aside", "sufferer"}:
        return None
    first, last, roles = cue
    kind = OMITS if "omits" in roles else DENIES
    if 0 < scope.sentence.start - last <= 1 or last == scope.sentence.start > 0:
        is_exact = scope.opens_item(scope.start) and scope.closes_item()
        return Stance(kind if is_exact else ASIDE, scope.start, scope.end)
    *earlier, lead = scope.items(last, scope.start)
    if "non" in roles or (scope.words[first] in NOT and "no" in roles):
        is_next = not earlier or (scope.is_list(last) and scope.word(scope.start - 1) == "or")
        return Stance(kind, first, scope.end) if is_next and not scope.bare(lead) else None
    leading = [scope.roles(word) for word in scope.bare(lead)]
    if not (scope.is_list(last) and all("qualifier" in each for each in leading)):
        return None
    # "No sugar, almonds and honey" has almonds, and so has a "Bar Without Sugar, Almond".
    closers = ("or", "nor") if "no" in roles else JOINERS
    is_terse = "no" in roles or scope.sentence.field == TITLE
    if is_terse and not (scope.is_closed(last, closers) or scope.is_all_substances(last)):
        return None
    if earlier and not scope.closes_item():
        is_part = "derivative" in scope.roles_at(scope.end)
        return Stance(ASIDE, first, scope.end + 1) if is_part else None
    return Stance(kind if scope.closes_item() and not leading else ASIDE, first, scope.end)


def _not_included(scope: Scope) -> Stance | None:
    cue = next((c for c in scope.after if "omitted" in c[2]), None)
    if not cue:
        return None
    between = scope.words[scope.end : cue[0]]
    *items, last = scope.items(scope.end, cue[0])
    # In "comes with a case, batteries not included", the case is included.
    is_apart = "," in between and JOINERS.isdisjoint(between) and scope.bare(last)
    is_long = any(len(item) > LONGEST_ITEM for item in (*items, last))
    is_cut = not STOPS.isdisjoint(between) or "but" in between
    is_bracketed = "(" in between and scope.bare(between[between.index("(") :])
    if is_apart or is_long or is_cut or is_bracketed:
        return None
    return Stance(OMITS, scope.start, cue[1])


def _as_answered(scope: Scope, kind: str) -> str:
    """For a mention in a detail's name, as in "Contains nuts: No"."""
    flag = flag_of(scope.sentence.text, is_expected=True)
    if flag == YES:
        return DECLARES if kind == AFFIRMS else kind
    if flag == NO:
        return _ANSWERED_NO.get(kind, ASIDE)
    roles = {role for _, _, own in scope.after for role in own}
    if kind == DENIES and roles & {"doubt", "no", "trace"}:
        return HEDGES
    if kind == DENIES or "omitted" in roles:
        return OMITS if "omitted" in roles else ASIDE
    return HEDGES if "trace" in roles else AFFIRMS if kind == DECLARES else kind
