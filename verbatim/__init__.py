"""Find the product a shopper means, in as few turns as possible.

The names exported here are the public API. Everything else is private.
"""

from verbatim.agent import Agent
from verbatim.catalog.product import Product, Variant
from verbatim.config import Config
from verbatim.dialogue.reply import Evidence, Fact, Match, Reply
from verbatim.errors import VerbatimError
from verbatim.index.index import Index
from verbatim.language.acts import Act
from verbatim.language.wish import Wish
from verbatim.policy.decision import Question
from verbatim.policy.learner import QuestionLearner
from verbatim.policy.objective import Objective
from verbatim.profiles import ProfileStore
from verbatim.session import Session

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
    "Variant",
    "VerbatimError",
    "Wish",
]
