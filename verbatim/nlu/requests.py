"""What a message that isn't about the page amounts to, once each of its clauses has been read.

Its words become wishes only if one of them tells something about a product. If none does, the
message is a shrug, small talk, a request for what the shop lacks, or unclear.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from verbatim.nlu import acts, revisions, small_talk
from verbatim.nlu.acts import Act, Withdraw
from verbatim.nlu.context import Context
from verbatim.nlu.sentence import Sentence
from verbatim.nlu.small_talk import is_listed, tells
from verbatim.nlu.tags import DESIRES, GLUE, MANNERS, SHRUGS
from verbatim.nlu.thoughts import Thought
from verbatim.nlu.wish import GUESSED, Wish
from verbatim.text.attributes import TYPE, WORD

_BRIEF, _BRIEF_REQUEST = 4, 8
_MOST_WISHES = 100


def requests(
    thoughts: Sequence[Thought], sentence: Sentence, context: Context, runs: Sequence[range] = ()
) -> list[Act]:
    """`runs` are the names that titles hold."""
    return _Request(thoughts, sentence, context, runs).read()


class _Request:
    def __init__(
        self,
        thoughts: Sequence[Thought],
        sentence: Sentence,
        context: Context,
        runs: Sequence[range],
    ) -> None:
        self._sentence = sentence
        self._context = context
        self._runs = runs
        self._named = {term for run in runs for term in sentence.terms[run.start : run.stop]}
        self._tags = {tag for thought in thoughts for tag in thought.tags}
        self._changes_mind = any(thought.revision for thought in thoughts)
        errands = {t: None for t in thoughts if small_talk.is_for_the_host(t, sentence, context)}
        self._errand = next(iter(errands), None)
        if errands:  # The rest is about the errand too, unless it asks for something new.
            thoughts = [
                t for t in thoughts if t not in errands and small_talk.new_wishes(t, context)
            ]
        self._thoughts = thoughts

    def read(self) -> list[Act]:
        wishes = self._wishes()
        telling = self._telling(wishes)
        done = [act for thought in self._thoughts for act in thought.acts]
        unlisted = self._unlisted(wishes, is_all=not (telling or done))
        if telling:
            done += self._stating(wishes, telling, done)
        elif not (done or self._errand):
            done += self._taking_back()
        if "RESTART" in self._tags:
            done.insert(0, Withdraw())
        if "OTHERS" in self._tags and not self._errand:
            done.append(acts.More())
        done += self._outcome(done, wishes, unlisted)
        is_only_an_errand = self._errand and len(done) == 1  # "Cancel my order".
        return [acts.Reconsider(), *done] if self._changes_mind and not is_only_an_errand else done

    def _outcome(self, done: list[Act], wishes: list[Wish], unlisted: list[str]) -> list[Act]:
        """The act that says how the message ended, if its other acts don't."""
        if self._errand:
            topic = next(span for span in self._errand.clause if span.tag == "HANDOFF")
            return [acts.HandOff(self._sentence.said(topic.start, topic.end))]
        is_parting = self._says("FAREWELL") or (self._says("THANKS") and not self._context.asked)
        if not done and self._says(*SHRUGS) and not is_parting:
            return [acts.Shrug()]
        if not done and self._is_put_to_the_shop():
            return [acts.HandOff(" ".join(unlisted))]
        vocabulary = self._context.index.vocabulary
        is_away = self._says("FAREWELL") or any(map(small_talk.is_a_remark, self._thoughts))
        if is_away and not (done or self._says(*DESIRES)):
            unlisted = []  # "One moment, someone is at the door" asks for no door.
        if words := tuple(w for w in unlisted if small_talk.looks_like_words(w, vocabulary)):
            return [acts.Miss(words)]
        if done:
            return []
        manners = [manner.lower() for manner in MANNERS if manner in self._tags]
        is_request = self._says(*DESIRES) and (wishes or not manners)
        if (manners or self._sentence.holds("PRAISE")) and not is_request:
            return [acts.Chat(*manners[:1])]
        return [acts.Unclear() if unlisted or self._tags <= {GLUE} else acts.Miss()]

    def _is_put_to_the_shop(self) -> bool:
        """Whether it asks the shop something that is no request for goods, and no courtesy."""
        holds = self._sentence.holds
        is_addressed = holds("QUESTION") and holds("you", "u", "your", "ur")
        return is_addressed and not (holds("SHOP", "have", "got") or self._says(*DESIRES, *MANNERS))

    def _wishes(self) -> list[Wish]:
        """Those of every clause that is not small talk. Of too many, plain words go first."""
        wishes: list[Wish] = []
        previous = 0
        for thought in self._thoughts:
            if "WITHDRAW" in thought.tags and not (thought.acts or thought.wishes):
                # "Forget that" points at the clause before, whose product type still stands.
                wishes[previous:] = [wish for wish in wishes[previous:] if wish.about is TYPE]
                previous = len(wishes)
            elif thought.wishes and not self._is_small_talk(thought):
                previous = len(wishes)
                wishes += thought.wishes
        wishes = revisions.latest_limits(wishes)
        if len(wishes) <= _MOST_WISHES:
            return wishes
        kept = sorted(dict.fromkeys(wishes), key=lambda wish: wish.about is WORD)[:_MOST_WISHES]
        return sorted(kept, key=lambda wish: wish.revision)

    def _is_small_talk(self, thought: Thought) -> bool:
        if small_talk.is_courtesy(thought, self._sentence, self._named):
            return True
        is_shrug = self._says(*SHRUGS)
        return is_shrug and small_talk.is_part_of_a_shrug(thought, self._sentence, self._context)

    def _telling(self, wishes: list[Wish]) -> list[Wish]:
        context, named = self._context, self._named
        telling = [w for w in wishes if tells(w, context) or named.issuperset(w.terms)]
        if not telling and self._is_bare():  # A shopper who says just "friends" must mean it.
            return [wish for wish in wishes if is_listed(wish, context)]
        return telling

    def _unlisted(self, wishes: list[Wish], is_all: bool) -> list[str]:
        """The words asked for that no listing uses. Everyday ones count only if that `is_all`."""
        unlisted = [wish for wish in wishes if wish.wanted and not self._is_searchable(wish)]
        if not (is_all and self._is_bare()):
            unlisted = [
                wish
                for wish in unlisted
                if (is_all or wish.weight == 1) and not small_talk.is_everyday(wish, self._context)
            ]
        return [wish.said for wish in unlisted]

    def _is_searchable(self, wish: Wish) -> bool:
        return tells(wish, self._context) or is_listed(wish, self._context)

    def _is_bare(self) -> bool:
        """Whether the message is a few words and nothing else, as a search box would get."""
        longest = _BRIEF_REQUEST if self._says(*DESIRES) else _BRIEF
        is_social = self._says(*SHRUGS, *MANNERS) or self._sentence.holds("PRAISE")
        return len(self._sentence) <= longest and not is_social

    def _stating(self, wishes: list[Wish], telling: list[Wish], done: list[Act]) -> list[Act]:
        context, wishes = self._context, list(filter(self._is_searchable, wishes))
        wishes += self._other_words(wishes)
        left_behind = revisions.left_behind(wishes, "NEXT" in self._tags, context)
        wishes = revisions.swapped_out(wishes, done) + wishes
        wishes = revisions.without_complaints(wishes, context)
        if revisions.is_correction(wishes, telling, self._sentence, context):
            wishes = [replace(wish, revision=wish.revision or 1) for wish in wishes]
        return left_behind + acts.stating(wishes)

    def _other_words(self, wishes: list[Wish]) -> list[Wish]:
        """A wish for each name that is more than its plain words, and for each other spelling."""
        context, revision = self._context, wishes[-1].revision if wishes else 0
        covered = {wish.terms for wish in wishes}
        refused = {term for wish in wishes if not wish.wanted for term in wish.terms}
        joined = {wish.said.replace(" ", "") for wish in wishes if " " in wish.said}
        names = [context.word(name, revision=revision) for name in self._names()]
        guesses = [
            context.word(guess, revision=revision, weight=GUESSED)
            for guess in self._sentence.guesses
            if guess not in joined and not any(term in guess for term in refused)
        ]
        return [*(name for name in names if name.terms not in covered), *guesses][:_MOST_WISHES]

    def _names(self) -> Iterator[str]:
        """The names with a word in them that would not be searched for by itself."""
        sentence, has = self._sentence, self._sentence.has
        for run in self._runs:
            inner = [at for at in run if not sentence.has_any(("LINK", "CLOSER", "COMPANION"), at)]
            inner = inner[1:] if inner and has("ARTICLE", inner[0]) else inner
            is_plain = all(has("WORD", at) and len(sentence.words[at]) > 1 for at in inner)
            is_refusal = len(inner) == 2 and has("NEGATOR", inner[0])
            is_measure = any(has("UNIT", at) for at in inner)  # It may be written in other units.
            is_idle = len(inner) == 2 and not any(map(sentence.is_telling, inner))
            is_talk = is_idle and len(sentence) > _BRIEF  # "No idea, just show me".
            if len(inner) > 1 and not (is_plain or is_refusal or is_measure or is_talk):
                name = sentence.said(inner[0], inner[-1] + 1)
                yield from [name] * (name not in self._context.index.vocabulary.grammar.meanings)

    def _taking_back(self) -> list[Act]:
        """A bare "forget that" takes back the last message that made a wish."""
        is_bare = "WITHDRAW" in self._tags and not self._sentence.holds("ATTRIBUTE")
        return [Withdraw(turn=wish.turn) for wish in self._context.ledger.heard[-1:] if is_bare]

    def _says(self, *tags: str) -> bool:
        return not self._tags.isdisjoint(tags)
