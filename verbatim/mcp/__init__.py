"""A Model Context Protocol server over standard input and output.

`transport`, `jsonrpc` and `protocol` know nothing of shops, and carry `verbatim.Tools`. `ucp` is
another set of tools for the same server.
"""
