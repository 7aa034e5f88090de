"""The page is a tree that a library writes out, so no player's text is ever pasted into markup."""

from typing import TypeAlias
from xml.etree.ElementTree import Element

Child: TypeAlias = Element | str | None


def tag(name: str, *children: Child, **attributes: object) -> Element:
    """`name` may carry classes, as in "p.note". An underscore in an attribute's name is a hyphen."""
    kind, *classes = name.split(".")
    given = {key.replace("_", "-"): str(value) for key, value in attributes.items()}
    element = Element(kind, given | ({"class": " ".join(classes)} if classes else {}))
    for child in children:
        if isinstance(child, Element):
            element.append(child)
        elif child and len(element):
            element[-1].tail = (element[-1].tail or "") + child
        elif child:
            element.text = (element.text or "") + child
    return element


def section(heading: str, *children: Child) -> Element:
    return tag("section", tag("h2", heading), *children)
