"""The player's name and preferences."""

from functools import partial

from ui.present.language import NC_, _
from ui.present.legibility import LegibilityLabel, known_size, text_size_choices
from ui.window.desk import Context
from ui.window.kit import theme
from ui.window.kit.elements import Elements, Layer, Text
from ui.window.kit.forms import choices, dialog, field, labelled, switch
from ui.window.kit.geometry import Rect
from ui.window.kit.widgets import button
from ui.window.screens.bars import Tool
from ui.window.screens.language_row import language_room, language_row

NAME_LIMIT = 64
_PACES = (
    # Translators: the four paces share one row. About 10 letters each.
    (1500, NC_("pace", "Relaxed")),
    (900, NC_("pace", "Normal")),
    (400, NC_("pace", "Quick")),
    (0, NC_("pace", "Instant")),
)


def settings_tool(context: Context) -> Tool:
    return Tool(
        "settings",
        _("Settings"),
        "sliders",
        partial(open_settings, context),
        "f4",
        _("Name, sound, pace and text size"),
    )


def open_settings(context: Context) -> None:
    context.desk.texts["name"] = context.state.settings.name
    context.desk.open(partial(_settings, context))


def _settings(context: Context) -> Layer:
    settings, desk, change = context.state.settings, context.desk, context.client.change_settings

    def done() -> None:
        name = desk.texts["name"].strip()
        if name and name != settings.name:
            change(name=name)
        desk.close()

    def fill(body: Rect) -> Elements:
        foot, body = body.cut_bottom(theme.CONTROL_HEIGHT)
        top, body = body.cut_top(language_room())
        wording = (
            *(_("Your name"), _("Pace of play"), _("Sound"), _("Reduced motion")),
            *(LegibilityLabel.TEXT_SIZE.text, LegibilityLabel.HIGH_CONTRAST.text, _("Guides and tips")),
        )
        labels, places = zip(
            *(labelled(*each, 400) for each in zip(body.stack(40, 12), wording, strict=False)), strict=True
        )
        name, pace, sound, motion, size, contrast, guides = places
        forget = (
            partial(change, tutorials_seen=(), tips_seen=())
            if settings.tutorials_seen or settings.tips_seen
            else None
        )
        identity = _("Your key’s fingerprint is {fingerprint}. Read it aloud to show that it is you.").format(
            fingerprint=context.state.fingerprint
        )
        return (
            *language_row(top, change),
            *labels,
            field("settings/name", name, desk.entry("name", NAME_LIMIT, done), _("Name"), first=True),
            *choices(
                "pace",
                pace,
                [(pause, _(label)) for pause, label in _PACES],
                settings.bot_pause_ms,
                lambda pause: change(bot_pause_ms=pause),
            ),
            switch("settings/sound", sound, not settings.muted, partial(change, muted=not settings.muted)),
            switch(
                "settings/motion",
                motion,
                settings.reduced_motion,
                partial(change, reduced_motion=not settings.reduced_motion),
            ),
            *choices(
                "text",
                size,
                text_size_choices(),
                known_size(settings.text_size),
                lambda to: change(text_size=to),
            ),
            switch(
                "settings/contrast",
                contrast,
                settings.high_contrast,
                partial(change, high_contrast=not settings.high_contrast),
            ),
            button(
                "settings/guides", guides.cut_right(200)[0], _("Offer them again"), forget, size=theme.SMALL
            ),
            Text(body.cut_bottom(60)[0], identity, theme.SMALL, theme.MUTED, anchor="top"),
            button("settings/done", foot.cut_right(160)[0], _("Done"), done, "primary"),
        )

    return dialog(_("Settings"), 660, 580 + language_room(), done, fill)
