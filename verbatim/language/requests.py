"""What a message that isn't about the page amounts to, once each of its clauses has been read."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from verbatim.index import bitset
from verbatim.language import acts
from verbatim.language.acts import Act, Withdraw
from verbatim.language.clauses import CONTENT, GLUE
from verbatim.language.context import Context
from verbatim.language.nouns import is_asked_for
from verbatim.language.tagging import Sentence
from verbatim.language.wish import Topic, Wish
from verbatim.language.wishing import DESIRES, Thought, Wishing
from verbatim.text.attributes import COLOR, MATERIAL, TYPE, WORD
from verbatim.text.vocabulary import Vocabulary

_SHRUGS = frozenset(("SHRUG", "WAIVE", "BROWSE"))
_MANNERS = ("FAREWELL", "THANKS", "GREETING", "REMARK")
_BRIEF = 4
_MOST_WISHES_IN_A_MESSAGE = 100
_SHARE_OF_KNOWN_LETTER_RUNS = 0.7


def requests(
    reading: Wishing, sentence: Sentence, context: Context, runs: list[range]
) -> list[Act]:
    """`runs` are the names that titles hold."""
    thoughts = reading.thoughts
    tags = {tag for thought in thoughts for tag in thought.tags}
    named = {term for run in runs for term in sentence.terms[run.start : run.stop]}
    handed = [thought for thought in thoughts if _is_for_the_host(thought, sentence, context)]
    if handed:
        topic = next(span for span in handed[0].clause if span.tag == "HANDOFF")
        thoughts = [
            t for t in thoughts if t not in handed and any(_is_new(w, context) for w in t.wishes)
        ]
    found: list[Act] = [act for thought in thoughts for act in thought.acts]
    wishes = _kept(thoughts, tags, sentence, context, named)
    telling = [w for w in wishes if tells(w, context) or (named.issuperset(w.terms) and w.terms)]
    if not telling and _is_bare(sentence, tags):  # A shopper who says just "friends" must mean it.
        telling = [
            wish for wish in wishes if wish.terms and context.index.words.mentions(wish.terms[0])
        ]
    chatter = (
        context.index.vocabulary.chatter if telling or found or not _is_bare(sentence, tags) else ()
    )
    unlisted = [
        w.said
        for w in wishes
        if w.wanted and _is_unlisted(w, context) and w.terms[0] not in chatter
    ]
    if telling:
        wishes = [wish for wish in wishes if not _is_unlisted(wish, context)]
        wishes += _names(runs, sentence, context, wishes)
        found += _moving_on(wishes, tags, context)
        found += acts.stating(_revised(wishes, telling, found, reading, sentence, context))
    elif (
        "WITHDRAW" in tags
        and not (found or "ATTRIBUTE" in sentence.lattice.present)
        and context.ledger.heard
    ):
        found.append(Withdraw(turn=context.ledger.heard[-1].turn))
    found[:0] = [Withdraw()] * ("RESTART" in tags) + [acts.Reconsider()] * reading.changes_mind
    found += [acts.More()] * ("OTHERS" in tags)
    if handed:
        return [*found, acts.HandOff(sentence.said(topic.start, topic.end))]
    is_empty = all(isinstance(act, acts.Reconsider) for act in found)
    if is_empty and not tags.isdisjoint(_SHRUGS):
        return [*found, acts.Shrug()]
    words = tuple(word for word in unlisted if _looks_like_words(word, context.index.vocabulary))
    if not is_empty or words:
        return found + [acts.Miss(words)] * bool(words)
    return found + [_without_wishes(wishes, tags, sentence, bool(unlisted))]


def tells(wish: Wish, context: Context) -> bool:
    """Whether a wish says anything about a product in this catalog."""
    if wish.about is not WORD:
        return True
    key, vocabulary = " ".join(wish.terms), context.index.vocabulary
    if key in vocabulary.related.meanings or key in vocabulary.concepts.meanings:
        return True
    return key not in vocabulary.chatter and (context.by_meaning or _is_listed(wish, context))


def _is_listed(wish: Wish, context: Context) -> bool:
    return any(map(context.index.words.mentions, wish.terms))


def _is_unlisted(wish: Wish, context: Context) -> bool:
    return wish.about is WORD and not (tells(wish, context) or _is_listed(wish, context))


def _is_definite(wish: Wish) -> bool:
    return wish.about.exclusive


def _is_new(wish: Wish, context: Context) -> bool:
    return wish.about is not WORD and all(wish.topic != old.topic for old in context.ledger.wishes)


def _is_bare(sentence: Sentence, tags: set[str]) -> bool:
    is_brief = len(sentence) <= _BRIEF or (
        not tags.isdisjoint(DESIRES) and len(sentence) <= 2 * _BRIEF
    )
    is_social = not tags.isdisjoint((*_SHRUGS, *_MANNERS)) or "PRAISE" in sentence.lattice.present
    return is_brief and not is_social


def _is_for_the_host(thought: Thought, sentence: Sentence, context: Context) -> bool:
    """Whether a clause is about shipping or the like, unlike "I work in delivery, so ..."."""
    if "HANDOFF" not in thought.tags:
        return False
    at = next(at for at, span in enumerate(thought.clause) if span.tag == "HANDOFF")
    qualifies = any(span.attribute == TYPE.name for span in thought.clause[at + 1 : at + 2])
    is_wish = not thought.tags.isdisjoint(DESIRES) and any(
        _is_new(w, context) for w in thought.wishes
    )
    is_question = "QUESTION" in sentence.lattice.present
    is_named = any(
        wish.about is TYPE and _is_new(wish, context) and wish.weight == 1
        for wish in thought.wishes
    )
    return not (qualifies or is_wish or (is_named and not is_question))


def _kept(
    thoughts: list[Thought], tags: set[str], sentence: Sentence, context: Context, named: set[str]
) -> list[Wish]:
    wishes: list[Wish] = []
    previous = 0
    for thought in thoughts:
        if "WITHDRAW" in thought.tags and not (thought.acts or thought.wishes):
            # "Forget that" points at the clause before, whose product type still stands.
            wishes[previous:] = [wish for wish in wishes[previous:] if wish.about is TYPE]
        if thought.wishes and not _is_small_talk(thought, tags, sentence, context, named):
            previous = len(wishes)
            wishes += thought.wishes
    if len(wishes) > _MOST_WISHES_IN_A_MESSAGE:
        wishes.sort(key=lambda wish: wish.about is WORD)
        wishes = sorted(wishes[:_MOST_WISHES_IN_A_MESSAGE], key=lambda wish: wish.revision)
    return wishes


def _is_small_talk(
    thought: Thought, tags: set[str], sentence: Sentence, context: Context, named: set[str]
) -> bool:
    """Whether a clause that comes with a shrug or a greeting is just more of the same."""
    own, wishes = thought.tags, thought.wishes
    if not own.isdisjoint(DESIRES) or any(map(_is_definite, wishes)):
        return False
    is_sentence = not is_asked_for(thought.clause, len(thought.clause), sentence)
    if tags.isdisjoint(_SHRUGS):
        is_parting = not own.isdisjoint(("FAREWELL", "THANKS"))
        is_courtesy = any(s.end - s.start > 1 and s.tag in _MANNERS for s in thought.clause)
        is_praise = {
            sentence.has("PRAISE", s.start) for s in thought.clause if s.tag in CONTENT
        } == {True}
        is_alone = not any(named.issuperset(wish.terms) for wish in wishes) and len(wishes) <= 3
        return is_alone and (
            is_praise or is_courtesy or (is_parting and thought.clause[-1].tag not in _MANNERS)
        )
    asked = context.asked is not None and thought.revision == 0
    if not own.isdisjoint(_SHRUGS):
        return asked or all(wish.about is WORD for wish in wishes)
    # "No idea, something with dinosaurs" does add a wish.
    return asked and (is_sentence or not any(tells(wish, context) for wish in wishes))


def _names(
    runs: list[range], sentence: Sentence, context: Context, wishes: list[Wish]
) -> Iterator[Wish]:
    """A wish for each name that has more in it than its plain words, and for each other spelling."""
    has, revision = sentence.has, wishes[-1].revision if wishes else 0
    covered = {wish.terms for wish in wishes}
    for run in runs:
        inner = [
            at for at in run if not (has("LINK", at) or has("CLOSER", at) or has("COMPANION", at))
        ]
        inner = inner[1:] if inner and has("ARTICLE", inner[0]) else inner
        if len(inner) > 1 and any(
            not has("WORD", at) or len(sentence.words[at]) == 1 for at in inner
        ):
            said = sentence.said(inner[0], inner[-1] + 1)
            is_refusal = has("NEGATOR", inner[0]) and len(inner) == 2
            if not is_refusal and context.index.vocabulary.spoken(said) not in covered:
                yield context.wish(WORD.name, said, said=said, revision=revision)
    refused = {term for wish in wishes if not wish.wanted for term in wish.terms}
    for guess in sentence.guesses:
        if not any(term in guess for term in refused):
            yield context.wish(WORD.name, guess, said=guess, revision=revision, weight=0.9)


def _moving_on(wishes: list[Wish], tags: set[str], context: Context) -> list[Act]:
    """What a new request leaves behind without a word."""
    index, standing = context.index, [wish for wish in context.ledger.wishes if wish.wanted]
    types = [wish for wish in wishes if wish.about is TYPE and wish.wanted]
    if types and "NEXT" in tags:
        return [Withdraw(implied=True)]
    subjects = [w for w in standing if w.about is TYPE or not _is_definite(w)]
    is_request = any(w.wanted and (w.about is TYPE or not _is_definite(w)) for w in wishes)
    if context.found_nothing and is_request:
        return [Withdraw(wish, implied=True) for wish in subjects]
    if not types or any(wish.about is TYPE for wish in standing):
        return []
    goods = bitset.union(index.schema.product_type(wish.value).rows for wish in types)
    strays = (
        w
        for w in subjects
        if index.words.phrase(w.terms).head and not index.words.phrase(w.terms).rows & goods
    )
    return [Withdraw(wish, implied=True) for wish in strays] if goods else []


def _revised(
    wishes: list[Wish],
    telling: list[Wish],
    found: list[Act],
    reading: Wishing,
    sentence: Sentence,
    context: Context,
) -> list[Wish]:
    """The wishes, with the replacements that they make without saying so."""
    said_before = {wish.topic for wish in context.ledger.wishes if wish.wanted}
    # "Forget the red, I want blue" turns red down, where "forget the red" only lets it go.
    replaced = {w.attribute for w in wishes if w.wanted and w.about is not WORD and not w.firm}
    let_go = (act.wish for act in found if isinstance(act, Withdraw) and not act.implied)
    refusals = [w for w in let_go if w and w.firm and not w.wanted and w.attribute in replaced]
    wishes = [replace(wish, firm=wish.about is not TYPE) for wish in refusals] + wishes

    is_bare = (
        all(wish.about in (COLOR, MATERIAL) for wish in telling) and len(sentence) <= 2 * _BRIEF
    )
    is_bare = is_bare and sentence.lattice.present.isdisjoint(("ALSO", "LIKEWISE"))
    if is_bare or any(w.firm and not w.wanted and w.topic in said_before for w in wishes):
        wishes = [replace(wish, revision=wish.revision or 1) for wish in wishes]
    return _without_complaints(wishes, said_before, context) if reading.changes_mind else wishes


def _without_complaints(
    wishes: list[Wish], said_before: set[Topic], context: Context
) -> list[Wish]:
    """In a change of mind, an old wish named before the new one is what is being given up."""
    last = max((w.revision for w in wishes if w.wanted and w.topic not in said_before), default=0)
    standing = (w for w in context.ledger.wishes if w.wanted and w.about is not TYPE)
    words_before = {(WORD.name, (term,)) for wish in standing for term in wish.terms}

    def is_given_up(wish: Wish) -> bool:
        repeated = wish.topic in said_before or (
            wish.topic in words_before and tells(wish, context)
        )
        rivalled = not (wish.about is TYPE or wish.about.firm or wish.is_number)
        return wish.wanted and repeated and rivalled and wish.revision < last

    return [replace(w, wanted=False, firm=False) if is_given_up(w) else w for w in wishes]


def _without_wishes(wishes: list[Wish], tags: set[str], sentence: Sentence, is_odd: bool) -> Act:
    manners = [manner.lower() for manner in _MANNERS if manner in tags]
    is_request = not tags.isdisjoint(DESIRES) and (bool(wishes) or not manners)
    if (manners or "PRAISE" in sentence.lattice.present) and not is_request:
        return acts.Chat(*manners[:1])
    return acts.Unclear() if is_odd or tags <= {GLUE} else acts.Miss()


def _looks_like_words(text: str, vocabulary: Vocabulary) -> bool:
    """Whether unknown letters could be a word at all, unlike "qwrtp"."""
    if not (text.isascii() and text.isalpha()) or vocabulary.knows(text):
        return True
    runs, known = _letter_runs(text), _known_letter_runs(vocabulary)
    return len(text) > 2 and len(runs & known) >= len(runs) * _SHARE_OF_KNOWN_LETTER_RUNS


@lru_cache(maxsize=4)
def _known_letter_runs(vocabulary: Vocabulary) -> set[str]:
    return _letter_runs(" ".join(vocabulary.spelt))


def _letter_runs(text: str) -> set[str]:
    padded = f" {text} "
    return {padded[at : at + 3] for at in range(len(text))}
