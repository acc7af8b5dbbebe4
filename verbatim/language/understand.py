"""From a message to acts: tags, then patterns, then one reading of the whole."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from verbatim.errors import VerbatimError
from verbatim.language import names
from verbatim.language.acts import Act, Choose, stating, wishes_of
from verbatim.language.clauses import GLUE, chosen_spans
from verbatim.language.context import Context
from verbatim.language.lattice import Span
from verbatim.language.matcher import apply_rules, built_in_rules
from verbatim.language.page_talk import PageTalk
from verbatim.language.references import Reference, described, references
from verbatim.language.requests import requests
from verbatim.language.structured import wishes_for
from verbatim.language.tagging import Sentence
from verbatim.language.wishing import Wishing
from verbatim.text.attributes import NUMBER, SIZE, TYPE, WORD

_TALK = (
    "QUESTION",
    "?",
    "CHOOSE",
    "PRAISE",
    "DESCRIBE",
    "COMPARE",
    "REJECT",
    "DENY",
    "LIKE",
    "WANT",
)


def understand(
    message: str, context: Context, quoted: Callable[[Sentence], set[int]] | None = None
) -> list[Act]:
    """`quoted` finds the positions of words that are someone else's, and so hold no grammar."""
    sentence, runs = parsed(message, context, quoted)
    found = references(sentence, context) if context.page else []
    if answer := _answer(sentence, found, context):
        return answer
    if context.page and (talk := PageTalk(sentence, context, found).acts()) is not None:
        return talk
    acts = requests(Wishing(chosen_spans(sentence, []), sentence, context), sentence, context, runs)
    wishes = [wish for wish in wishes_of(acts) if wish.about is not WORD]
    if (
        isinstance(context.last, Choose)
        and context.last.about
        and any(w.about is SIZE or w.dimension for w in wishes)
    ):
        if all(wish.about is not TYPE for wish in wishes):  # It was asked which size.
            return [replace(context.last, wishes=(*context.last.wishes, *wishes))]
    return acts


def parsed(
    message: str, context: Context, quoted: Callable[[Sentence], set[int]] | None = None
) -> tuple[Sentence, list[range]]:
    """The message with its lattice complete, and the runs of it that titles hold."""
    sentence = Sentence(message, context)
    runs = list(names.title_runs(sentence, context.index))
    plain = names.ungrammatical(sentence, runs, context.index)
    sentence.tag(plain | (quoted(sentence) if quoted else set()))
    for span in described(sentence, context) if context.page else ():
        sentence.lattice.add(span)
    apply_rules(
        built_in_rules(), sentence.lattice, ["page"] if context.page or context.options else []
    )
    return sentence, runs


def _answer(sentence: Sentence, found: list[Reference], context: Context) -> list[Act] | None:
    """The acts of a message that picks one of the options just offered, by its name or its place."""
    last, options = context.last, context.options
    if not options or context.asked is None:
        return None
    spoken, terms = (
        context.index.vocabulary.spoken,
        tuple(t for t in sentence.terms if t[0].isalnum()),
    )
    place = next((at for at, option in enumerate(options) if spoken(option) == terms != ()), None)
    span = Span(0, len(sentence), GLUE)
    if place is None and (picked := _pick(sentence, context)):
        span, place = picked[0], picked[1] - (picked[1] > 0)
    if last and not last.about:  # The question was which product is meant.
        meant = context.ids([row for each in found if not each.is_unclear for row in each.rows])
        is_bare = sentence.lattice.present.isdisjoint(("QUESTION", "CHOOSE", "COMPARE", "REJECT"))
        about = last.among[place:][:1] if place is not None else meant if is_bare else ()
        return [replace(last, about=about, among=())] if about else None
    if place is None or place >= len(options):
        return None
    try:
        wishes = wishes_for(context.asked, options[place], context)
    except VerbatimError:
        return None  # A resumed question may offer what this catalog or release has no use for.
    if isinstance(last, Choose):
        return [replace(last, wishes=(*last.wishes, *wishes))]
    reading = Wishing(
        chosen_spans(sentence, [span._replace(tag=GLUE, notes={})]), sentence, context
    )
    rest = requests(reading, sentence, context, [])
    return [
        *stating(wishes),
        *(act for act in rest if act.kind in ("want", "refuse", "withdraw", "sort")),
    ]


def _pick(sentence: Sentence, context: Context) -> tuple[Span, int] | None:
    """The place that a message opens with, as "the second one" or "2" do, and nothing more."""
    lattice, asked = sentence.lattice, context.index.schema.attribute(context.asked or "")
    if sentence.said(0, len(sentence)) in map(str, range(1, len(context.options) + 1)):
        is_value = asked is SIZE or (asked.kind == NUMBER and asked.dimension != "money")
        is_option = any(
            option.split()[0] == sentence.words[0] for option in context.options if option.strip()
        )
        return (
            None
            if asked is SIZE or (is_value and is_option)
            else (Span(0, len(sentence), GLUE), int(sentence.said(0, len(sentence))))
        )
    for span in lattice.every(["REFERENCE"]):
        is_first = all(
            sentence.has("OPENER", at)
            or sentence.has("REMARK", at)
            or sentence.has("HEDGE", at)
            or sentence.words[at] in (",", "probably")
            for at in range(span.start)
        )
        is_end = not sentence.has("ANY", span.end) or sentence.word(span.end) in (
            "please",
            "but",
            "and",
        )
        is_talk = not lattice.present.isdisjoint(("QUESTION", "CHOOSE", "COMPARE", "PRAISE")) or (
            "?" in lattice.present and context.last is not None
        )
        is_alone = (
            len(span.notes.get("places", ())) == 1
            and "numbered" not in span.notes
            and not any(s.start >= span.end for s in lattice.every(["REFERENCE"]))
        )
        if (
            is_first
            and is_end
            and is_alone
            and not is_talk
            and not (context.last and sentence.word(0) == "and")
        ):
            return span, span.notes["places"][0]
    return None
