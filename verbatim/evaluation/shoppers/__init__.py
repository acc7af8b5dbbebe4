"""Generated shoppers, who want a product of any catalog and have never read its listing.

A listing is cut into phrases, the phrases give clues, and a shopper puts a few clues in words.
Nothing here may use the agent's vocabulary or parser, or the agent would be marking its own work.
"""

from verbatim.evaluation.shoppers.casting import in_own_words

__all__ = ["in_own_words"]
