"""The one exception that the library raises on purpose, and its one way to warn."""


class VerbatimError(Exception):
    """Bad input. The message is one line that names the cause and the place."""


def warn(message: str) -> None:
    import logging  # It is slow to load, and most runs have nothing to say.

    logging.getLogger("verbatim").warning("%s", message)
