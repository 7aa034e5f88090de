"""Finds the messages in the source, merges them into the catalogues, and checks the translations."""

import re
from collections.abc import Iterator
from io import BytesIO
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract
from babel.messages.plurals import get_plural
from babel.messages.pofile import read_po, write_po

from languages.loading import FOLDER
from tools.languages import name_of, sources
from ui.web.page_words import page_messages

_IN_CONTEXT = ((1, "c"), 2)
_MARKS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": _IN_CONTEXT, "NC_": _IN_CONTEXT}
_CALLS_A_MARK = re.compile(rf"\b(?:{'|'.join(_MARKS)})\(".encode())
# What must come through unchanged: argparse's places, the PDF's bold type, and flags.
_KEPT = re.compile(r"%(?:\(\w+\))?[sr](?![a-z])|</?b>|(?<![A-Za-z-])--[a-z]+(?:-[a-z]+)*")


def template() -> Catalog:
    found = Catalog(project="p2pliar")
    for path in sources():
        if _CALLS_A_MARK.search(code := path.read_bytes()):
            marked = extract("python", BytesIO(code), _MARKS, ("Translators:",), strip_comment_tags=True)
            for line, message, notes, context in marked:
                found.add(message, None, [(name_of(path), line)], auto_comments=notes, context=context)
    for path, message in page_messages():
        found.add(message, None, [(name_of(path), 0)])
    return found


def read(code: str) -> Catalog:
    with (FOLDER / f"{code}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(code: str, messages: Catalog) -> None:
    """With no line numbers or new dates, so that the file changes only when its words do."""
    path = FOLDER / f"{code}.po"
    catalogue = read(code) if path.exists() else _empty(code)
    catalogue.update(messages, update_creation_date=False)
    written = BytesIO()
    write_po(written, catalogue, width=110, ignore_obsolete=True, include_previous=True, include_lineno=False)
    path.write_bytes(written.getvalue().rstrip() + b"\n")


def _empty(code: str) -> Catalog:
    return Catalog(
        code,
        header_comment="# p2pliar's words. docs/languages.md says how to keep them.",
        project="p2pliar",
        version="1",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=" ",
        fuzzy=False,
    )


def gaps(catalogue: Catalog, messages: Catalog) -> Iterator[str]:
    """What a player would still read in English."""
    for wanted in (each for each in messages if each.id):
        found = catalogue.get(_forms(wanted.id)[0], wanted.context)
        if found is None or _forms(found.id) != _forms(wanted.id) or not all(_forms(found.string)):
            yield f"missing: {wanted.id!r}"
        elif found.fuzzy:
            yield f"fuzzy: {wanted.id!r}"


def mistakes(catalogue: Catalog) -> Iterator[str]:
    """What would go wrong when a translation is used."""
    plural = get_plural(catalogue.locale)
    if catalogue.num_plurals != plural.num_plurals:
        yield f"plural forms: the header should say {plural.plural_forms}"
    for message in catalogue:
        if message.id and any(_forms(message.string)) and not message.fuzzy:
            yield from _mistakes_in(message, plural.num_plurals)


def _mistakes_in(message: Message, plurals: int) -> Iterator[str]:
    english, forms = _forms(message.id), _forms(message.string)
    if len(forms) != (plurals if message.pluralizable else 1) or not all(forms):
        yield f"plural forms: {message.id!r}"
        return
    # Where English says "a die" and "{count} dice", only the last form needs the number.
    fullest, barest = (_places(english[-1]), _places(english[0]) & _places(english[-1]))
    allowed = fullest | _places(english[0])
    for number, form in enumerate(forms, start=1):
        if not (fullest if number == len(forms) else barest) <= _places(form) <= allowed:
            yield f"placeholders: {message.id!r} became {form!r}"


def _places(text: str) -> set[str]:
    try:
        fields = {
            f"{{{name}!{how}:{form}}}" for _, name, form, how in Formatter().parse(text) if name is not None
        }
    except ValueError:
        fields = {"a stray brace"}
    return fields | set(_KEPT.findall(text))


def _forms(text: str | list[str] | tuple[str, ...] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, list | tuple) else (text or "",)
