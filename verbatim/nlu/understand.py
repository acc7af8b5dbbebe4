"""From a message to acts: tags, then patterns, then one reading of the whole or of its parts."""

from __future__ import annotations

from collections.abc import Callable

from verbatim.nlu import names, parts
from verbatim.nlu.acts import Act, Recap
from verbatim.nlu.answers import answer, completed_choice
from verbatim.nlu.clauses import chosen_spans
from verbatim.nlu.context import Context
from verbatim.nlu.matcher import apply_rules, built_in_rules
from verbatim.nlu.page_talk import page_talk
from verbatim.nlu.references import described, references
from verbatim.nlu.requests import requests
from verbatim.nlu.sentence import Sentence
from verbatim.nlu.tagging import tag
from verbatim.nlu.wishing import read_thoughts

Quoted = Callable[[Sentence], set[int]]
"""Finds the positions of words that are someone else's, and so hold no grammar."""


def understand(message: str, context: Context, quoted: Quoted | None = None) -> list[Act]:
    def read(sentence: Sentence, runs: list[range]) -> list[Act]:
        found = references(sentence, context) if context.page else []
        if acts := answer(sentence, context, found):
            return acts
        if context.page and (acts := page_talk(sentence, context, found)):
            return acts
        if sentence.holds("RECAP"):
            return [Recap()]
        thoughts = read_thoughts(chosen_spans(sentence), sentence, context)
        acts = requests(thoughts, sentence, context, runs)
        return completed_choice(acts, context) or acts

    whole = Sentence.of(message, context)
    runs = _parse(whole, context, quoted)
    if context.page and (pieces := parts.talk_and_rest(whole)):
        talk, rest = (Sentence(context, each) for each in pieces)
        readings = (read(each, _parse(each, context, quoted)) for each in (talk, rest))
        if acts := parts.combined(*readings):
            return acts
    return read(whole, runs)


def _parse(sentence: Sentence, context: Context, quoted: Quoted | None) -> list[range]:
    """Complete the lattice, and give the runs of the message that titles hold."""
    runs = list(names.title_runs(sentence, context.index))
    named = names.ungrammatical(sentence, runs, context.index)
    tag(sentence, context, named | quoted(sentence) if quoted else named)
    for span in described(sentence, context) if context.page else ():
        sentence.lattice.add(span)
    apply_rules(built_in_rules(has_page=bool(context.page or context.options)), sentence.lattice)
    return runs
