"""The catalog tools of the Universal Commerce Protocol.

`definitions` gives the tools' schemas, and `tools` runs them. `inventory` holds what can be offered
and filters it, `selection` narrows a product by its options, and `payloads` writes the answers.
"""
