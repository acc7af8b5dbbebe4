"""The one exception that the library raises on purpose."""


class VerbatimError(Exception):
    """Bad input. The message is one line that names the cause and the place."""
