"""The bar above the lobby and the table, and the sheets that both can open."""

from collections.abc import Callable, Iterator
from functools import partial

from p2pliar.games import spec_of
from p2pliar.games.values import Options
from p2pliar.table.lobby.chat import MAX_CHAT
from ui.present.guide.staged_match import GuideLabel, StagedMatch
from ui.present.language import _
from ui.present.legibility import LegibilityLabel, known_size, text_size_choices
from ui.present.table import rules as rule_words
from ui.present.table.rules import meaning, setting
from ui.web.app.language_menu import language_choices
from ui.web.app.nodes import Content, Node, button, el, icon, line, text_form
from ui.web.app.phone import Phone


def bar(phone: Phone, title: str, subtitle: str, *tools: Node | None) -> Node:
    return el("header.bar", el(".titles", el("h1", title), line("p", subtitle)), tools, _chat_tool(phone))


def tool(phone: Phone, symbol: str, title: str, body: Callable[[], Content], look: str = "") -> Node:
    return button(symbol, partial(phone.open, title, body), icon(symbol), look=f"tool.{look}", label=title)


def rules(game: str, options: Options) -> Iterator[Content]:
    for heading, paragraph in spec_of(game).summary:
        yield el("h3", _(heading)), el("p", _(paragraph))
    if changed := changed_options(game, options):
        yield el("h3", _("At this table")), (el("p", each) for each in changed)


def guide_offer(phone: Phone, game: str) -> Node:
    """For the lobby. The real match takes over as soon as it starts."""

    def start() -> None:
        phone.guide = StagedMatch(game, phone.state.settings.name)

    return button(f"guide/{game}", start, icon("spark"), GuideLabel.OFFER.text)


def legibility(phone: Phone) -> Iterator[Content]:
    """For the foot of a menu."""
    settings, change = phone.state.settings, phone.client.change_settings
    chosen, stark = known_size(settings.text_size), settings.high_contrast
    yield el("h3", LegibilityLabel.TEXT_SIZE.text)
    yield el(
        ".row",
        (
            button(f"text/{size}", partial(change, text_size=size), label, pressed=size == chosen)
            for size, label in text_size_choices()
        ),
    )
    flip = partial(change, high_contrast=not stark)
    yield button(f"contrast/{stark}", flip, LegibilityLabel.HIGH_CONTRAST.text, pressed=stark)
    yield language_choices(phone)


def changed_options(game: str, options: Options) -> list[str]:
    said = _("{setting}. {meaning}.")
    return [
        said.format(setting=setting(option, options[option.name]), meaning=meaning(option))
        for option in rule_words.changed_options(game, options)
    ]


def scores(phone: Phone) -> Content:
    table = phone.state.table
    if not table or not table.scores:
        return None
    said = _("{wins} of {played}")
    rows = (
        el("li.split", el("bdi", score.name), el("b", said.format(wins=score.wins, played=score.played)))
        for score in table.scores
    )
    return el("section.panel", el("h2", _("Wins this evening")), el("ul", rows))


def _chat_tool(phone: Phone) -> Node:
    chat = phone.state.table.chat if phone.state.table else ()
    unread = any(each.number > phone.chat_read and not each.mine for each in chat)
    return tool(phone, "chat", _("Chat"), partial(_chat, phone), "unread" * unread)


def _chat(phone: Phone) -> Content:
    chat = phone.state.table.chat if phone.state.table else ()
    if chat and phone.chat_read != chat[-1].number:
        phone.chat_read = chat[-1].number
        phone.wake(phone.now)
    said = [el(f"p.said.{'mine' * each.mine}", el("b", each.name), el("bdi", each.text)) for each in chat]
    return (
        el(
            ".chat",
            el("", said or el("p.muted", _("Nobody has said anything yet."))),
            role="log",
            tabindex="0",
        ),
        text_form("say", phone.client.say, _("Say something"), _("Send"), MAX_CHAT),
    )
