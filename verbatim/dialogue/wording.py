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
    "wearer": "Who is it for",
    "other": "Is there anything else that matters to you",
}
_MOST_WISHES_ECHOED = 6


def contest_message(decision: Decision) -> str:
    count = len(decision.rows)
    lead = "Here is my best match." if count == 1 else f"Here are my {count} best matches."
    return f"{lead} {ask(decision.question)}" if decision.question else lead


def storefront_message(decision: Decision, wishes: Sequence[Wish], unmet: Sequence[str]) -> str:
    """`unmet` names the wishes that no product on the page is known to meet."""
    count = len(decision.rows)
    if decision.obstacle:
        obstacle = _listed([f'"{wish.label}"' for wish in decision.obstacle], "or")
        if len(decision.obstacle) == len(wishes) or not decision.obstacle[0].firm:
            return f"I found nothing for {obstacle}. Could you try something else?"
        return f"Nothing fits all of that. Could you relax {obstacle}?"
    if not count and not decision.candidates:
        return "That was everything that fits. Is there something you would change?"
    if not count:
        lead = "I don't have anything to go on yet."
        return f"{lead} {ask(decision.question or Question('category'))}"
    lead = "Here is the one match" if count == 1 else f"Here are {count} matches"
    typed = [wish.label for wish in wishes if wish.attribute not in (WORD, QUOTE, SHELF)]
    sentences = [f"{lead} ({', '.join(typed[-_MOST_WISHES_ECHOED:])})." if typed else f"{lead}."]
    if unmet:
        doubts = _listed([f'"{label}"' for label in unmet], "or")
        sentences.append(f"I can't confirm {doubts} for {'it' if count == 1 else 'any of them'}.")
    if decision.question:
        sentences.append(ask(decision.question))
    return " ".join(sentences)


def ask(question: Question) -> str:
    lead = _QUESTIONS.get(question.attribute, f"Which {question.attribute} would you like")
    return f"{lead}: {_listed(question.options, 'or')}?" if question.options else f"{lead}?"


def _listed(items: Sequence[str], joiner: str) -> str:
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else items[0]
