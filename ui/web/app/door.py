"""Before a seat is taken. The name form is in static/index.html, so that it works while Python loads."""

from base64 import b64encode
from functools import partial

from ui.present.language import _
from ui.present.table.alerts import busy_text, phone_alert_text
from ui.web.app.nodes import Node, button, el, icon
from ui.web.app.phone import Phone


def news(phone: Phone) -> Node:
    failure, records = phone.state.failure, phone.client.store.records()
    why = phone_alert_text(failure) if failure else ""
    return el(
        "section.below-door",
        el("p.warning", why, role="alert") if why else None,
        el("h2", _("Your matches")) if records else None,
        (button(name, partial(save_record, phone, name), icon("export"), name) for name in reversed(records)),
        aria_label=_("This browser"),
    )


def waiting(phone: Phone) -> Node:
    return el(
        "main.door",
        el(".badge", icon("mask")),
        el("h1", "p2pliar"),
        el("p", busy_text(phone.state.busy) or _("One moment…"), role="status"),
        el("progress", aria_label=_("One moment…")),
        button("cancel", phone.leave, _("Cancel")),
    )


def save_record(phone: Phone, name: str) -> None:
    phone.requests["download"] = name, b64encode(phone.client.store.record(name)).decode()
