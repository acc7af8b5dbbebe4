"""A Model Context Protocol server over standard input and output.

`transport`, `jsonrpc`, `protocol` and `schema` know nothing of shops. `definitions` describes the
tools to a model, `tools` runs them on `conversations`, and `results` keeps their answers short.
`ucp` is another set of tools for the same server.
"""
