"""What a new request takes back or replaces without saying so."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from verbatim.nlu.acts import Act, Withdraw
from verbatim.nlu.context import Context
from verbatim.nlu.sentence import Sentence
from verbatim.nlu.small_talk import tells
from verbatim.nlu.wish import Wish
from verbatim.text.attributes import COLOR, MATERIAL, TYPE, WORD

_BRIEF = 8


def left_behind(wishes: Sequence[Wish], is_next: bool, context: Context) -> list[Act]:
    """What the shopper has moved on from. `is_next` is whether they have begun another purchase."""
    types = [wish.value for wish in wishes if wish.about is TYPE and wish.wanted]
    if types and is_next:
        return [Withdraw(implied=True)]
    subjects = list(filter(_is_subject, context.ledger.wishes))
    is_a_new_try = context.found_nothing and any(map(_is_subject, wishes))
    if is_a_new_try or (not types and _names_other_goods(wishes, context)):
        return [Withdraw(wish, implied=True) for wish in subjects]
    # The ledger settles a change of type. Here the old request was only words.
    goods = 0 if context.ledger.wanted(TYPE.name) else context.rows_of_types(types)
    postings = ((wish, context.index.words.phrase(wish.terms)) for wish in subjects if goods)
    return [
        Withdraw(w, implied=True) for w, held in postings if held.head and not held.rows & goods
    ]


def latest_limits(wishes: Sequence[Wish]) -> list[Wish]:
    """A figure says what a comparative means: "narrower, 24 inches or less"."""
    limits = (wish for wish in wishes if (wish.low is None) != (wish.high is None))
    stated = {(w.attribute, w.low is None) for w in limits if w.said}
    return [w for w in wishes if w.said or (w.attribute, w.low is None) not in stated]


def swapped_out(wishes: Sequence[Wish], acts: Sequence[Act]) -> list[Wish]:
    """Red is turned down by "forget the red, I want blue", and only let go by "forget the red"."""
    replaced = {w.attribute for w in wishes if w.wanted and w.about is not WORD and not w.firm}
    let_go = (act.wish for act in acts if isinstance(act, Withdraw) and act.wish)
    refused = (w for w in let_go if w.firm and not w.wanted and w.attribute in replaced)
    return [replace(wish, firm=wish.about is not TYPE) for wish in refused]


def is_correction(
    wishes: Sequence[Wish], telling: Sequence[Wish], sentence: Sentence, context: Context
) -> bool:
    """Whether a message replaces old wishes unannounced: it refuses one, or says just "red"."""
    if any(wish.firm and not wish.wanted and wish.topic in context.wanted for wish in wishes):
        return True
    is_bare = len(sentence) <= _BRIEF and not sentence.holds("ALSO", "LIKEWISE")
    return is_bare and all(wish.about in (COLOR, MATERIAL) for wish in telling)


def without_complaints(wishes: Sequence[Wish], context: Context) -> list[Wish]:
    """In a change of mind, an old wish named before the new one is what is being given up."""
    old = context.wanted
    last = max((w.revision for w in wishes if w.wanted and w.topic not in old), default=0)
    standing = (w for w in context.ledger.wishes if w.wanted and w.about is not TYPE)
    old_words = {(WORD.name, (term,)) for wish in standing for term in wish.terms}

    def is_given_up(wish: Wish) -> bool:
        is_a_given = wish.about is TYPE or wish.about.firm or wish.is_number
        if not wish.wanted or wish.revision >= last or is_a_given:
            return False
        return wish.topic in old or (wish.topic in old_words and tells(wish, context))

    return [replace(w, wanted=False, firm=False) if is_given_up(w) else w for w in wishes]


def _names_other_goods(wishes: Sequence[Wish], context: Context) -> bool:
    """As "chess sets" and "watering can" do, which end in a word that is no type by itself."""
    words = [word for wish in wishes if wish.about is WORD for word in wish.said.split()]
    name, vocabulary = " ".join(dict.fromkeys(words)), context.index.vocabulary
    if not (context.goods and " " in name and words[-1] in vocabulary.never_nouns):
        return False
    terms, index = vocabulary.spoken(name), context.index
    return bool(index.words.titled(terms)) and not index.words.all_of(terms).rows & context.goods


def _is_subject(wish: Wish) -> bool:
    """Whether a wish says what is being looked for, unlike a colour or a budget."""
    return wish.wanted and (wish.about is TYPE or not wish.about.exclusive)
