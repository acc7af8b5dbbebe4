"""Telling requests from all else that people say: courtesies, errands for the host, nonsense."""

from __future__ import annotations

from verbatim.lazy import remembered
from verbatim.nlu.context import Context
from verbatim.nlu.nouns import is_asked_for
from verbatim.nlu.sentence import Sentence
from verbatim.nlu.tags import CONTENT, MANNERS, SHRUGS
from verbatim.nlu.thoughts import Thought
from verbatim.nlu.wish import Wish
from verbatim.text.attributes import TYPE, WORD
from verbatim.text.vocabulary import Vocabulary

_MOST_WORDS_IN_A_COURTESY, _MOST_WORDS_IN_AN_ERRAND = 3, 8
_SHARE_OF_KNOWN_LETTER_RUNS, _RUN = 0.7, 3


def tells(wish: Wish, context: Context) -> bool:
    """Whether a wish says anything about a product in this catalog."""
    if wish.about is not WORD:
        return True
    key, vocabulary = " ".join(wish.terms), context.index.vocabulary
    if key in vocabulary.concepts.meanings or vocabulary.related.to(wish.terms):
        return True
    return key not in vocabulary.chatter and (context.by_meaning or is_listed(wish, context))


def is_listed(wish: Wish, context: Context) -> bool:
    return any(map(context.index.words.mentions, wish.terms))


def is_everyday(wish: Wish, context: Context) -> bool:
    """Whether a word is chatter, a person, or has some part to play in a sentence."""
    vocabulary, term = context.index.vocabulary, wish.terms[0]
    is_grammar = wish.said in vocabulary.grammar.meanings
    return is_grammar or term in vocabulary.chatter or term in vocabulary.relatives


def new_wishes(thought: Thought, context: Context) -> list[Wish]:
    """Its typed wishes that the shopper hasn't made before."""
    return [w for w in thought.wishes if w.about is not WORD and w.topic not in context.wanted]


def is_for_the_host(thought: Thought, sentence: Sentence, context: Context) -> bool:
    """Whether a clause is about shipping or the like, unlike "I need a delivery bag"."""
    if "HANDOFF" not in thought.tags:
        return False
    at = [span.tag for span in thought.clause].index("HANDOFF")
    is_verb = sentence.has("you", thought.clause[at].start - 1)  # "Do you ship laptops?"
    if any(span.is_type for span in thought.clause[at + 1 : at + 2]) and not is_verb:
        return False
    is_a_use = sentence.has_any(("for", "do"), thought.clause[at].start - 1)
    is_a_modifier = any(s.tag == "WORD" for s in thought.clause[at + 1 : at + 2])
    if is_a_use and is_a_modifier and not sentence.holds("QUESTION"):
        return False  # "It is for shipping labels", "I do delivery rounds".
    if sum(tells(wish, context) for wish in thought.wishes) > _MOST_WORDS_IN_AN_ERRAND:
        return False
    new = new_wishes(thought, context)
    if thought.is_request and new:
        return False
    names_a_product = any(wish.about is TYPE and wish.weight == 1 for wish in new)
    return sentence.holds("QUESTION") or not names_a_product


def is_courtesy(thought: Thought, sentence: Sentence, named: set[str]) -> bool:
    """Whether a clause's few words only fill out a greeting, thanks or praise.

    `named` are the terms of the names that titles hold.
    """
    clause, wishes = thought.clause, thought.wishes
    has_a_name = any(named.issuperset(wish.terms) for wish in wishes)
    if _is_definite(thought) or has_a_name or len(wishes) > _MOST_WORDS_IN_A_COURTESY:
        return False
    is_praise = {sentence.has("PRAISE", s.start) for s in clause if s.tag in CONTENT} == {True}
    is_formula = any(span.tag in MANNERS and span.length > 1 for span in clause)
    # What comes after "thanks" is what it is for. What comes before may be a wish.
    is_parting = not thought.tags.isdisjoint(("FAREWELL", "THANKS"))
    return is_praise or is_formula or (is_parting and clause[-1].tag not in MANNERS)


def is_a_remark(thought: Thought) -> bool:
    """Whether it holds a stock phrase such as "one moment", as against a bare "ok"."""
    return any(span.tag == "REMARK" and span.length > 1 for span in thought.clause)


def is_part_of_a_shrug(thought: Thought, sentence: Sentence, context: Context) -> bool:
    """Whether a clause of a message that shrugs is just more of the same."""
    if _is_definite(thought):
        return False
    is_answer = context.asked is not None and not thought.revision
    if not thought.tags.isdisjoint(SHRUGS):
        return is_answer or all(wish.about is WORD for wish in thought.wishes)
    # "No idea, something with dinosaurs" does add a wish.
    is_story = not is_asked_for(thought.clause, len(thought.clause), sentence)
    return is_answer and (is_story or not any(tells(wish, context) for wish in thought.wishes))


def looks_like_words(text: str, vocabulary: Vocabulary) -> bool:
    """Whether unknown letters could be a word at all, unlike "qwrtp"."""
    if not (text.isascii() and text.isalpha()) or vocabulary.knows(text):
        return True
    runs, known = _letter_runs(text), _known_letter_runs(vocabulary)
    return len(text) >= _RUN and len(runs & known) >= len(runs) * _SHARE_OF_KNOWN_LETTER_RUNS


def _is_definite(thought: Thought) -> bool:
    return thought.is_request or any(wish.about.exclusive for wish in thought.wishes)


@remembered(1)
def _known_letter_runs(vocabulary: Vocabulary) -> set[tuple[str, ...]]:
    return _letter_runs(" ".join(vocabulary.spelt))


def _letter_runs(text: str) -> set[tuple[str, ...]]:
    padded = f" {text} "
    return set(zip(*[padded[at:] for at in range(_RUN)], strict=False))
