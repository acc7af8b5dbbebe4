"""A shop as tools for a language model, in plain JSON.

`definitions` describes the tools, `toolbox` runs them, and `results` keeps their answers short.
`conversations` holds what has been said, and `following` keeps up with a saved index's file.
"""
