"""The choice of language once a seat is taken. Before that, static/index.html offers it."""

from functools import partial

import languages
from ui.present.language import _
from ui.web.app.nodes import Content, button, el
from ui.web.app.phone import Phone


def language_choices(phone: Phone) -> Content:
    def choose(code: str) -> None:
        phone.requests["language"] = code
        phone.close()

    choices = [
        button(
            f"language/{code}",
            partial(choose, code),
            languages.LANGUAGES[code],
            pressed=code == languages.current(),
        )
        for code in languages.OFFERED
    ]
    return (el("h3", _("Language")), el(".row.wrap", choices)) if len(choices) > 1 else None
