"""Which of a listing's facts answer a question."""

from __future__ import annotations

from verbatim.dialogue.facts import DETAILS, Finding, Listing
from verbatim.dialogue.reply import Fact
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.acts import Ask
from verbatim.ranking.lexical import alternatives
from verbatim.text.attributes import WORD

_MOST_WORDS_ECHOED = 4


def findings(ask: Ask, listing: Listing, index: Snapshot) -> list[Finding]:
    """What the first way of answering to find anything finds."""
    inquiry = _Inquiry(ask, listing, index)
    return _distinct(
        inquiry.named_detail()
        or inquiry.related_detail()
        or inquiry.passages()
        or inquiry.asked + inquiry.tested
        or inquiry.silence()
    )


class _Inquiry:
    """`asked` are the findings for a question's attributes, and `tested` for its typed wishes.

    Of its plain words, most are only its phrasing.
    """

    def __init__(self, ask: Ask, listing: Listing, index: Snapshot) -> None:
        self._wishes = ask.wishes
        self._listing = listing
        self._index = index
        self._words = [wish for wish in ask.wishes if wish.about is WORD]
        # In "how long does the battery last?", the words say what is asked and "long" doesn't.
        self._words_decide = all(name in index.vocabulary.measures for name in ask.attributes)
        self.asked = [Finding(listing.attribute(name)) for name in ask.attributes]
        self.tested = [listing.test(wish) for wish in ask.wishes if wish.about is not WORD]

    def named_detail(self) -> list[Finding]:
        """A detail that the words name, or that is measured in a unit among them."""
        listing, words = self._listing, self._words
        detail = listing.detail_named([term for wish in words for term in wish.terms])
        if not (detail or self.asked or self.tested):
            detail = next(filter(None, (listing.in_unit(wish.said) for wish in words)), None)
        asked = [] if self._words_decide else _known(self.asked)
        return [Finding.of_detail(detail), *asked, *self.tested] if detail else []

    def related_detail(self) -> list[Finding]:
        """A yes-or-no detail that bears on the question, as "Waterproof" does on rain."""
        if self.asked or _known(self.tested):
            return []
        others = (run for wish in self._wishes for _, run in alternatives(wish, self._index))
        details = (self._listing.detail_named(run) for run in others if len(run) == 1)
        found = map(Finding.of_detail, filter(None, details))
        return next(([Finding(each.fact)] for each in found if each.holds is not None), [])

    def passages(self) -> list[Finding]:
        """Where the listing has the words. It says yes or no only if it has them all."""
        if self.tested or _known(self.asked) or not self._words_decide:
            return []
        found = _known([self._listing.test(wish, self._words) for wish in self._words])
        # That it has peanuts doesn't make it "safe for a peanut allergy".
        return found if len(found) == len(self._words) else [Finding(each.fact) for each in found]

    def silence(self) -> list[Finding]:
        """That the listing says nothing of the words."""
        said = dict.fromkeys(word for wish in self._words for word in wish.said.split())
        return [Finding(self._listing.unknown(" ".join([*said][:_MOST_WORDS_ECHOED])))]


def _known(findings: list[Finding]) -> list[Finding]:
    return [each for each in findings if each.fact.value is not None]


def _distinct(findings: list[Finding]) -> list[Finding]:
    """One passage is quoted once, though two details may have the same value."""

    def content(fact: Fact) -> object:
        is_passage = fact.value is not None and fact.field != DETAILS
        return fact.value if is_passage else fact

    return list({content(each.fact): each for each in findings}.values())
