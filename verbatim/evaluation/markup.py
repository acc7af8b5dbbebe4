"""HTML in which every string is text unless it was built here."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape


class Html(str):
    """Markup that is safe to embed as it stands."""

    __slots__ = ()


def tag(name: str, *children: str, **attributes: str) -> Html:
    """An element. `name` may carry classes, as in `td.figure`."""
    element, *classes = name.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
    content = "".join(child if isinstance(child, Html) else escape(child) for child in children)
    return Html(f"<{element}{written}>{content}</{element}>")


def definitions(pairs: Iterable[tuple[str, str]]) -> Html:
    """A list of terms, each beside its text."""
    return tag("dl", *(Html(tag("dt", term) + tag("dd", text)) for term, text in pairs))
