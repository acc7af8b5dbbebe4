"""One message, with all that the models and the rules have found in it."""

from __future__ import annotations

import copy
import math
from collections.abc import Mapping, Sequence

from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import lazy
from verbatim.nlu import agreement
from verbatim.nlu.acts import SURE
from verbatim.nlu.clues import clues
from verbatim.nlu.context import Context
from verbatim.nlu.corroboration import Corroboration
from verbatim.nlu.entities import names
from verbatim.nlu.entities.amounts import Amount, amounts
from verbatim.nlu.entities.codes import identifiers
from verbatim.nlu.entities.entity import Entity
from verbatim.nlu.message import CLAUSE_MARKS, Message, tokenised
from verbatim.nlu.model import parser
from verbatim.nlu.model.features import OUTSIDE, Clues, Features
from verbatim.nlu.model.linear import logistic
from verbatim.nlu.model.parser import QUALIFIERS, SEARCH, Tagging
from verbatim.nlu.naming import names_in_view
from verbatim.nlu.priors import priors
from verbatim.nlu.repairs import repaired
from verbatim.text.tokens import APART, GLUED, Token
from verbatim.text.vocabulary import Vocabulary

ABOUT_THE_PAGE = ("ask", "compare", "advise", "reject")

_JOINTS = CLAUSE_MARKS | {"and", "but", "then", "also", "plus", "so"}
# What each adds to the log odds of a search, or takes from them.
_ODDS_OF_A_CODE, _ODDS_OF_GOODS, _ODDS_OF_NO_SLOT = 4.0, 2.0, 0.7
_ON_A_BARE_NAME = 0.75
_ON_A_BARE_PLACE = 0.55  # It might answer the question instead, so the tracker asks.
_AROUND_A_NAME = frozenset(("the", "one", "ones", "then", "please", "ok", "okay", ",", ".", "!"))
_DOUBTFUL, _PLAINLY = 0.01, 0.9
_MOST_SENTENCES, _BRIEF = 4, 3
# Where a role's first phrase is unlike the rest: "undo" takes back a whole turn.
_STAND_INS = {"WITHDRAW": "forget", "DENY": "wont"}
_A_NAME = Token("xq", APART)


class Reading:
    """`chances` has the probability of each intent, and `doing` those that are taken as meant.

    `guesses` are other words that the shopper may have meant.
    """

    def __init__(self, text: str, context: Context) -> None:
        index, found = context.index, tokenised(text)
        self.text, self.context = text, context
        self.guesses: Sequence[str] = ()
        if index.vocabulary.extras:
            found = _in_known_cues(found, index)
        if context.repairs:
            found, self.guesses = repaired(found, index)
        self.message = Message(found, index.vocabulary)
        self.names = names_in_view(self.message, context)
        self._features = Features(
            _with_plain_brands(self.message, context),
            clues(self.message, text, self.names, context),
        )
        self.codes = list(identifiers(self.message, index))
        bias = {SEARCH: _ODDS_OF_A_CODE} if self.codes else priors(self.message, context)
        bias.update(context.bias)
        self.chances = _possible(parser.intents(self._features, bias), context)
        self.sentences = self._each_sentence() if context.page else {}
        for sentence, alone in self.sentences.items():
            for intent in self._stands_out(sentence):  # "Sold." is lost beside a long sentence.
                if alone[intent] > _PLAINLY:
                    self.chances[intent] = max(self.chances[intent], alone[intent])
        has_parts = not _JOINTS.isdisjoint(self.message.words[1:-1])
        if _DOUBTFUL < self.chances[SEARCH] < 1 - _DOUBTFUL:
            self.chances[SEARCH] = self._borne_out(self.chances[SEARCH])
        if bare := [each for each in self.message.sentences if self._is_a_bare_name(each)]:
            self.chances["choose"] = max(self.chances["choose"], _ON_A_BARE_NAME)
            for other in (SEARCH, "remark") if len(bare[0]) == len(self.message) else ():
                self.chances[other] = min(self.chances[other], 1 - _ON_A_BARE_NAME)
        if context.page and self.chances[SEARCH] > self.chances["choose"] and self._is_a_place():
            self.chances = dict.fromkeys(self.chances, 0.0) | {"choose": _ON_A_BARE_PLACE}
        marks = zip(self.message.words, self._features.clues.marks[1:], strict=False)
        is_pointed = any(word == "the" and "p" in mark for word, mark in marks)
        if is_pointed and not has_parts and self.chances["choose"] > SURE:
            self.chances[SEARCH] = min(self.chances[SEARCH], 1 - self.chances["choose"])
        self.doing = parser.likely(self.chances, has_parts)
        if sum(each not in QUALIFIERS for each in self.doing) > 1:
            is_chosen = any(alone["choose"] > _PLAINLY for alone in self.sentences.values())
            words = Corroboration(self.message, self.tagging, self.names, is_chosen=is_chosen)
            heard, self.doing = self.doing, words.of(self.doing)
            if "ask" in heard and self.doing[0] == SEARCH and "ask" not in self.doing:
                del self.tagging  # What seemed to be asked about is wanted.

    @property
    def does_one_thing(self) -> bool:
        return sum(each not in (*QUALIFIERS, *parser.COURTESIES) for each in self.doing) < 2

    @property
    def is_lasting(self) -> bool:
        """Whether what it refuses, or allows again, is the shopper's own for good."""
        return self.chances["lasting"] >= SURE

    def taken_as(self, intent: str, chance: float) -> Reading:
        """The same message, if this is what it does."""
        other = copy.copy(self)
        vars(other).pop("tagging", None)
        vars(other).pop("amounts", None)
        other.chances = {**self.chances, intent: chance}
        other.doing = [intent, *(each for each in self.doing if each in QUALIFIERS)]
        return other

    def confidence(self, intent: str) -> float:
        return min(sum(self.chances[each] for each in parser.rivals(intent)), 1.0)

    def _stands_out(self, sentence: range) -> list[str]:
        """The intents that count for the whole message if this sentence of it plainly has them."""
        message, chances = self.message, self.chances
        if chances["remove"] + chances["ask"] < 0.5:
            return ["choose", "basket", "empty"]
        is_told = chances["ask"] > 0.5 and message.words[sentence[-1]] != "?"
        cues = {"choose": ("CHOOSE",), SEARCH: ("CAP", "CURRENCY", "SIZING")}
        if is_told and message.word(sentence.stop - 2) in ("please", "then"):
            return ["choose"]
        if is_told and len(sentence) <= _BRIEF and self.context.setting == "question":
            return [SEARCH]  # "Black. Do they fold?"
        return [each for each in cues if is_told and message.holds(*cues[each], within=sentence)]

    def _is_a_bare_name(self, sentence: range) -> bool:
        """Whether it only singles out a product on the page, as "the red one, then" does."""
        message, page = self.message, set(self.context.page)
        names = [each for each in self.names if each.positions.start in sentence]
        if len(names) != 1 or len(page.intersection(names[0].rows)) != 1 or len(page) < 2:
            return False
        rest = [at for at in sentence if at not in names[0].positions]
        words = {message.words[at] for at in rest if not message.has(at, "CURRENCY")}
        is_alone = self.chances["ask"] + self.chances["reject"] + self.chances["remove"] < 0.5
        return is_alone and words <= _AROUND_A_NAME and not words.isdisjoint(("the", "one"))

    def _is_a_place(self) -> bool:
        """Whether the message only gives a place on the page, as "3rd one" does."""
        finds = self._features.finds
        rest = (
            word for word, find in zip(self.message.words, finds, strict=True) if find != "place"
        )
        return "place" in finds and _AROUND_A_NAME.issuperset(rest)

    def _each_sentence(self) -> dict[range, dict[str, float]]:
        """The chances of each one's intents if it stood alone, where there are a few."""
        message, (setting, marks) = self._features.message, self._features.clues
        found, every = {}, message.sentences
        for each in every if 1 < len(every) <= _MOST_SENTENCES else ():
            part = Message(message.tokens[each.start : each.stop], message.vocabulary)
            features = Features(part, Clues(setting, marks[each.start : each.stop]))
            found[each] = parser.intents(features, self.context.bias)
        return found

    def _borne_out(self, chance: float) -> float:
        """A search is likelier if the tagger then finds the goods, and far less so with no slot."""
        tagging, marks = parser.tagged(self._features, [SEARCH], {}), self._features.clues.marks
        heads = (slot.start for slot in tagging.slots("item"))
        signs = [
            ("t" in marks[at] or self.message.has(at, "goods")) + ("h" in marks[at])
            for at in heads
            if not self.message.has(at - 1, "OWNER")
        ]
        is_empty = all(role == OUTSIDE or role in parser.POINTING for role in tagging.roles)
        shift = _ODDS_OF_GOODS * max(signs, default=0) - _ODDS_OF_NO_SLOT * is_empty
        return logistic(math.log(chance / (1 - chance)) + shift)

    @lazy
    def tagging(self) -> Tagging:
        tagging = parser.tagged(self._features, self.doing, self.context.bias)
        agreement.agree(tagging, self._features, self.doing, self.codes, self.names)
        return tagging

    @lazy
    def attributes(self) -> Mapping[int, Entity]:
        return names.attributes(self.message, self.context.index)

    @lazy
    def amounts(self) -> list[Amount]:
        priced = {at for at, role in enumerate(self.tagging.roles) if role == "price"}
        found = amounts(self.message, self.attributes, priced)
        return [each for each in found if not _measures_nothing(each, self.message)]


def _measures_nothing(amount: Amount, message: Message) -> bool:
    """As in "those two", "an i5 at least" and "5 t shirts"."""
    unit = amount.end - 1
    if amount.unit and message.tokens[unit].bond != GLUED and len(amount.unit) == 1:
        return any(start == unit < end - 1 for start, end, _ in message.concepts)
    before = message.word(amount.at - 1)
    is_of_a_name = message.tokens[amount.at].bond == GLUED and before.isalpha() and amount.bound
    is_named = before in ("those", "these") or (is_of_a_name and len(before) == 1)
    return bool(is_named) and not (amount.unit or amount.currency)


def _with_plain_brands(message: Message, context: Context) -> Message:
    """The message as the models see it: the "Under" of a brand is no word of grammar."""
    found = list(message.tokens)
    for brand in names.brands_with_grammar(message, context):
        found[brand.start : brand.end] = [_A_NAME] * (brand.end - brand.start)
    return message if found == message.tokens else Message(found, message.vocabulary)


def _possible(chances: dict[str, float], context: Context) -> dict[str, float]:
    """With no product to talk of, what sounds like talk of one is a search."""
    if not (context.page or context.chosen or context.focus):
        nothing = math.prod([1 - chances[each] for each in (SEARCH, *ABOUT_THE_PAGE)])
        chances |= {SEARCH: 1 - nothing, **dict.fromkeys(ABOUT_THE_PAGE, 0.0)}
    return chances


def _in_known_cues(found: list[Token], index: Snapshot) -> list[Token]:
    """The models never saw a shop's own cues, so each is read as the first one of its role."""
    built_in, grammar = Vocabulary.load().grammar.meanings, index.vocabulary.cues
    words, spoken = [token.text for token in found], index.vocabulary.spoken
    for start, end, role in reversed(grammar.scan(words)):
        around = (words[max(start - 1, 0) : end], words[start : end + 1])
        pairs = (spoken(" ".join(each)) for each in around if len(each) > end - start)
        is_own = role not in built_in.get(" ".join(words[start:end]), ())
        phrases = (phrase for phrase, roles in built_in.items() if role in roles)
        usual = _STAND_INS.get(role.upper()) or next(phrases, "")
        if is_own and usual and not any(terms and index.words.titled(terms) for terms in pairs):
            found[start:end] = [Token(word, APART) for word in usual.split()]
    return found
