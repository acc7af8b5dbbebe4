"""How is it put? Sentences from what the tracker did and the policy decided. Nothing here changes
the state, so a reply can't claim what didn't happen. `replies` puts the parts together.
"""
