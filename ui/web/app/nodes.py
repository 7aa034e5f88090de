"""The tree that the page draws. Text is only ever a child or an attribute's value, and never markup."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TypeAlias

Action: TypeAlias = Callable[[str], None]
"""It is given what was typed, if anything."""
Content: TypeAlias = "Node | str | Iterable[Content] | None"


@dataclass(frozen=True)
class Node:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: tuple["Node | str", ...] = ()
    action: Action | None = None

    def plain(self) -> list[object]:
        return [self.tag, self.attributes, [c if isinstance(c, str) else c.plain() for c in self.children]]

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            if isinstance(child, Node):
                yield from child.walk()


def el(selector: str, *content: Content, **attributes: str | bool) -> Node:
    """`selector` is a tag with its classes, such as `p.muted`. Empty content is left out."""
    tag, *classes = selector.split(".")
    named = {
        name.replace("_", "-"): "" if value is True else value
        for name, value in {"class": " ".join(filter(None, classes)), **attributes}.items()
        if value
    }
    return Node(tag or "div", named, tuple(_flat(content)))


def line(selector: str, text: str) -> Node | None:
    return el(selector, text) if text else None


def lines(selector: str, texts: Iterable[str]) -> list[Node]:
    return [el(selector, text) for text in texts if text]


def icon(name: str) -> Node:
    return el(f"span.icon.icon-{name}", aria_hidden="true")


def button(
    key: str,
    do: Callable[[], object] | None,
    *content: Content,
    look: str = "",
    label: str = "",
    pressed: bool | None = None,
) -> Node:
    """A tap names only the key, so the key must change whenever the button's meaning does."""
    state = "" if pressed is None else str(pressed).lower()
    node = el(f"button.{look}", *content, data_do=key, disabled=not do, aria_label=label, aria_pressed=state)

    def action(_: str) -> None:
        if do:
            do()

    return replace(node, action=action)


def text_form(key: str, do: Action, label: str, send: str, most: int, value: str = "") -> Node:
    entry = el("input", aria_label=label, placeholder=label, maxlength=str(most), value=value, dir="auto")
    return replace(
        el("form.row", entry, el("button.primary", send), data_do=key, autocomplete="off"), action=do
    )


def avatar(seat: int, name: str, *, bot: bool = False) -> Node:
    return el(f"span.avatar.seat-{seat % 10}", icon("bot") if bot else name[:1].upper(), aria_hidden="true")


def _flat(content: Iterable[Content]) -> Iterator[Node | str]:
    for each in content:
        if isinstance(each, Node) or (isinstance(each, str) and each):
            yield each
        elif each:
            yield from _flat(each)
