"""The reply to a search with no conversation."""

from __future__ import annotations

from dataclasses import replace

from verbatim.dialogue.lookup import Lookup
from verbatim.dialogue.matches import Matches
from verbatim.dialogue.reply import Reply
from verbatim.dialogue.turns import Dialogue
from verbatim.nlg.wording import Wording
from verbatim.nlu.acts import Miss, first
from verbatim.nlu.ledger import Ledger
from verbatim.policy.decision import Decision

_MOST_NAMED = 3


def reply_to(lookup: Lookup, page: Decision, dialogue: Dialogue, wording: Wording) -> Reply:
    state = lookup.state._replace(ledger=Ledger(wishes=lookup.wishes))
    matches = Matches(state, dialogue).of(page.rows, page.probabilities)
    count = "" if page.total > 1 else "one" if page.total else "none"
    reply = Reply(wording.say("searched", count, total=page.total), None, matches, total=page.total)
    if miss := first(Miss, lookup.acts):
        words = wording.quoted(miss.words[:_MOST_NAMED])
        said = wording.say("missed.partly", words=words) if words else ""
        reply = replace(reply, message=f"{reply.message} {said}".strip())
    if page.total:
        return reply
    wishes, freed, labels = page.obstacle, page.freed, []
    if found := lookup.obstacle():
        (name, wishes, _), freed = found
        labels = [] if wishes else [name]
    if freed:
        labels += [wish.label for wish in wishes[:_MOST_NAMED]]
        advice = wording.say("freed", wishes=wording.quoted(labels), total=freed)
        reply = replace(reply, message=f"{reply.message} {advice}")
    return replace(reply, relax=tuple(wishes))
