"""From a message to acts: tags, then patterns, then one reading of the whole."""

from __future__ import annotations

from collections.abc import Callable

from verbatim.language import names
from verbatim.language.acts import Act
from verbatim.language.answers import answer, completed_choice
from verbatim.language.clauses import chosen_spans
from verbatim.language.context import Context
from verbatim.language.matcher import apply_rules, built_in_rules
from verbatim.language.page_talk import page_talk
from verbatim.language.references import described, references
from verbatim.language.requests import requests
from verbatim.language.sentence import Sentence
from verbatim.language.tagging import tag
from verbatim.language.wishing import read_thoughts

Quoted = Callable[[Sentence], set[int]]
"""Finds the positions of words that are someone else's, and so hold no grammar."""


def understand(message: str, context: Context, quoted: Quoted | None = None) -> list[Act]:
    sentence, runs = parsed(message, context, quoted)
    found = references(sentence, context) if context.page else []
    if acts := answer(sentence, context, found):
        return acts
    if context.page and (acts := page_talk(sentence, context, found)):
        return acts
    thoughts = read_thoughts(chosen_spans(sentence), sentence, context)
    acts = requests(thoughts, sentence, context, runs)
    return completed_choice(acts, context) or acts


def parsed(
    message: str, context: Context, quoted: Quoted | None = None
) -> tuple[Sentence, list[range]]:
    """The message with its lattice complete, and the runs of it that titles hold."""
    sentence = Sentence(message, context)
    runs = list(names.title_runs(sentence, context.index))
    named = names.ungrammatical(sentence, runs, context.index)
    tag(sentence, context, named | quoted(sentence) if quoted else named)
    for span in described(sentence, context) if context.page else ():
        sentence.lattice.add(span)
    apply_rules(built_in_rules(has_page=bool(context.page or context.options)), sentence.lattice)
    return sentence, runs
