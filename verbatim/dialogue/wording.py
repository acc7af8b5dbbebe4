"""The sentences that a shopper reads."""

from __future__ import annotations

from collections.abc import Sequence

from verbatim.language.wish import QUOTE, SHELF, WORD, Wish
from verbatim.policy.decision import Decision, Question

_QUESTIONS = {
    "category": "What kind of product are you after",
    "material": "What should it be made of",
    "color": "Which color would you like",
    "size": "What size do you need",
    "style": "What style do you prefer",
    "brand": "Do you have a brand in mind",
    "budget": "What would you like to spend",
    "feature": "Is there a feature that matters to you",
    "use_case": "What will you use it for",
    "section": "Which section sounds right",
    "wearer": "Who is it for",
    "other": "Is there anything else that matters to you",
}
_MOST_WISHES_ECHOED, _MOST_WORDS_MISSED = 8, 2


def contest_message(decision: Decision) -> str:
    count = len(decision.rows)
    lead = {0: "I have no match yet.", 1: "Here is my best match."}.get(count)
    lead = lead or f"Here are my {count} best matches."
    return f"{lead} {ask(decision.question)}" if decision.question else lead


def storefront_message(
    decision: Decision,
    wishes: Sequence[Wish],
    unmet: Sequence[Wish],
    relax: Sequence[Wish],
    understood: bool,
    unlisted: Sequence[str],
) -> str:
    """`unmet` are the wishes that no product on the page is known to meet.

    `relax` are those of them that keep other products off it. `unlisted` are the words of a
    message that wasn't understood which no listing uses.
    """
    count = len(decision.rows)
    is_named = 0 < len(unlisted) <= _MOST_WORDS_MISSED
    missed = f'I found nothing for "{" ".join(unlisted)}".' if is_named else ""
    if obstacle := decision.obstacle:
        if len(obstacle) == len(wishes) or not obstacle[0].firm:
            return f"I found nothing for {_quoted(obstacle)}. Could you try something else?"
        return f"Nothing fits all of that. Could you relax {_quoted(obstacle)}?"
    if not count and not decision.candidates:
        return "Nothing else that fits is available. Is there something you would change?"
    if not count:
        lead = missed or "I don't have anything to go on yet."
        return f"{lead} {ask(decision.question or Question('category'))}"
    lead = "Here is the one match" if count == 1 else f"Here are {count} matches"
    # Of the plain words, a phrase only repeats its parts.
    echoed = [
        w.label
        for w in wishes
        if w.attribute not in (WORD, QUOTE, SHELF)
        or w.is_quantity
        or (w.attribute == WORD and len(w.terms) == 1)
    ]
    sentences = [] if understood else [missed or "I didn't catch anything new there."]
    sentences.append(
        f"{lead}: {', '.join(echoed[-_MOST_WISHES_ECHOED:])}." if echoed else f"{lead}."
    )
    if relax:
        sentences.append(f"None is known to fit {_quoted(relax)}, so you may want to relax that.")
    if soft := [wish for wish in unmet if wish not in relax]:
        them = "it" if count == 1 else "any of them"
        sentences.append(f"I can't confirm {_quoted(soft)} for {them}.")
    if decision.question:
        sentences.append(ask(decision.question))
    return " ".join(sentences)


def ask(question: Question) -> str:
    lead = _QUESTIONS.get(question.attribute, f"Which {question.attribute} would you like")
    return f"{lead}: {_either(question.options)}?" if question.options else f"{lead}?"


def _quoted(wishes: Sequence[Wish]) -> str:
    return _either([f'"{wish.label}"' for wish in wishes])


def _either(items: Sequence[str]) -> str:
    separator = "; " if any("," in item for item in items) else ", "
    return f"{separator.join(items[:-1])} or {items[-1]}" if len(items) > 1 else items[0]
