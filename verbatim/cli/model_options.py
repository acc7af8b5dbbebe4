"""The options by which a command is given the caller's models."""

from __future__ import annotations

import argparse
from typing import Any

from verbatim import Index
from verbatim.cli.callables import load_callable
from verbatim.cli.terminal import progress
from verbatim.errors import VerbatimError

MODELS = {
    "encoder": "texts -> vectors, to search by meaning",
    "reranker": "query, texts -> scores, to reorder the top few products",
    "rewriter": "message -> message, to restate what was not understood",
}


def add_model_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that `model_settings` reads."""
    add = parser.add_argument_group("models").add_argument
    for name, purpose in MODELS.items():
        add(f"--{name}", metavar="MODULE:CALLABLE", help=purpose)
    add(
        "--encoder-name",
        metavar="NAME",
        help="whose stored vectors to use (default: the only ones in a saved index)",
    )


def model_settings(arguments: argparse.Namespace, index: Index) -> dict[str, Any]:
    """Load the models as `Config` settings, and embed the catalog now if it has to be."""
    if arguments.encoder_name and not arguments.encoder:
        raise VerbatimError("--encoder-name needs --encoder")
    named = {model: name for model in MODELS if (name := getattr(arguments, model))}
    settings: dict[str, Any] = {model: load_callable(name) for model, name in named.items()}
    if arguments.encoder:
        settings["encoder_name"] = arguments.encoder_name
        with progress("embedding the catalog") as update:
            index.snapshot.embeddings.vectors(
                settings["encoder"],
                arguments.encoder_name,
                lambda _, done, total: update(f"{done:,} of {total or 0:,}"),
            )
    return settings
