"""Consulting the caller's models. One that fails is logged, and the turn goes on without it."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any

from verbatim.errors import warn
from verbatim.index.store.snapshot import Snapshot
from verbatim.index.vectors.cosine import ModelFault
from verbatim.index.vectors.encoder import Encoder, encode
from verbatim.nlu.ledger import Ledger
from verbatim.nlu.wish import SURE
from verbatim.ranking.meaning import Meaning, mean_and_spread
from verbatim.ranking.posterior import Posterior
from verbatim.text.attributes import PRICE, QUOTE, SHELF
from verbatim.text.tokens import words

_RERANKED = 10
# Nats for each standard deviation of the reranker's scores, whatever their scale.
_RERANKER_ALONE, _RERANKER_BESIDE_AN_ENCODER = 1.1, 0.8


def query_of(ledger: Ledger) -> str:
    """What a model is asked: the shopper's words for the wishes that stand.

    Refusals are left out, since models take "no wool" for a request for wool.
    """
    skipped = (QUOTE, SHELF, PRICE)
    wanted = (wish for wish in ledger.wishes if wish.wanted and wish.about not in skipped)
    return " ".join(dict.fromkeys(w for wish in wanted for w in (wish.said or wish.value).split()))


def meaning_of(
    ledger: Ledger, index: Snapshot, encoder: Encoder, name: str | None
) -> Meaning | None:
    if _quotes_exactly(ledger) or not (query := query_of(ledger)):
        return None
    try:
        vectors = index.embeddings.vectors(encoder, name, None)
        [vector] = encode(encoder, [query])
        return Meaning(vectors, vectors.query(vector), index.size)
    except ModelFault as fault:
        warn(f"answering without the encoder: {fault}")
        return None


def reranked(
    posterior: Posterior,
    ledger: Ledger,
    index: Snapshot,
    reranker: Callable[[str, list[str]], Any],
    *,
    fused: bool,
) -> Posterior:
    """Let the reranker share out the top rows' probability, unless a listing is quoted.

    `fused` is whether an encoder has had its say, which partly tells the same story.
    """
    probabilities = posterior.probabilities[:_RERANKED]
    if len(probabilities) < 2 or _quotes_exactly(ledger):
        return posterior
    if not (query := query_of(ledger)):
        return posterior
    texts = [index.product_at(row).summary for row in posterior.rows[:_RERANKED]]
    try:
        output = reranker(query, [text.encode(errors="replace").decode() for text in texts])
        if isinstance(output, (str, bytes, Mapping)):
            raise ModelFault(f"it returned {type(output).__name__}, not a list of scores")
        scores = list(map(float, islice(output, len(texts) + 1)))
        if len(scores) != len(texts) or not all(map(math.isfinite, scores)):
            raise ModelFault(f"it did not return a finite score for each of {len(texts)} texts")
        mean, spread = mean_and_spread(scores)
    except Exception as error:
        warn(f"answering without the reranker: {error!r}")
        return posterior
    weight = _RERANKER_BESIDE_AN_ENCODER if fused else _RERANKER_ALONE
    nats = [weight * (score - mean) / spread if spread else 0.0 for score in scores]
    return posterior.reweighted(nats)


def rewrite(
    rewriter: Callable[[str], Any], message: str, limit: int
) -> tuple[str | None, tuple[int, int]]:
    """The message restated, or None, and the prompt and completion tokens reported."""
    try:
        output = rewriter(message)
    except Exception as error:
        warn(f"answering without the rewriter: {error!r}")
        return None, (0, 0)
    text, usage = output if isinstance(output, tuple) and len(output) == 2 else (output, {})
    prompt, completion = (_tokens(usage, name) for name in ("prompt_tokens", "completion_tokens"))
    if not isinstance(text, str) or len(text) > limit:
        warn("answering without the rewriter: it returned no text within the length limit")
        text = None
    return text, (prompt, completion)


def _tokens(usage: object, name: str) -> int:
    count = usage.get(name) if isinstance(usage, Mapping) else getattr(usage, name, None)
    return count if type(count) is int and count >= 0 else 0


def _quotes_exactly(ledger: Ledger) -> bool:
    """Whether the customer has quoted a listing or only its category, which needs no model."""
    if not ledger.quoting:
        return False
    if any(wish.about is QUOTE and wish.weight == SURE for wish in ledger.wishes):
        return True
    shelves = " ".join(wish.value for wish in ledger.wishes if wish.about is SHELF)
    return set(words(shelves)).issuperset(query_of(ledger).split())
