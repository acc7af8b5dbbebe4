"""Find the product a shopper means, in as few turns as possible.

The names exported here are the public API. Everything else is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from verbatim.index.locks import importing

with importing():
    from verbatim.agent import Agent
    from verbatim.catalog.product import Product, Variant
    from verbatim.config import Config
    from verbatim.errors import VerbatimError
    from verbatim.index.index import Index
    from verbatim.nlu.acts import Act
    from verbatim.nlu.wish import Wish
    from verbatim.policy.decision import Question
    from verbatim.policy.learner import QuestionLearner
    from verbatim.policy.objective import Objective
    from verbatim.search import search

if TYPE_CHECKING:
    from verbatim.dialogue.reply import Evidence, Fact, Match, Reply
    from verbatim.profiles import ProfileStore
    from verbatim.session import Session
    from verbatim.tools.toolbox import Tools
else:
    # An `Agent` needs none of these, so each is imported when it is first asked for.
    _HOMES = {
        **dict.fromkeys(("Evidence", "Fact", "Match", "Reply"), "verbatim.dialogue.reply"),
        "ProfileStore": "verbatim.profiles",
        "Session": "verbatim.session",
        "Tools": "verbatim.tools.toolbox",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        with importing():
            return globals().setdefault(name, getattr(import_module(_HOMES[name]), name))

    def __dir__() -> list[str]:
        return list({*globals(), *_HOMES})


__all__ = [
    "Act",
    "Agent",
    "Config",
    "Evidence",
    "Fact",
    "Index",
    "Match",
    "Objective",
    "Product",
    "ProfileStore",
    "Question",
    "QuestionLearner",
    "Reply",
    "Session",
    "Tools",
    "Variant",
    "VerbatimError",
    "Wish",
    "search",
]
