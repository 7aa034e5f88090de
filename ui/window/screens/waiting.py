"""While a table is being reached."""

import math

from languages import _
from ui.present.figures import duration
from ui.present.table.alerts import busy_text
from ui.window.desk import Context
from ui.window.kit import brand, theme
from ui.window.kit.elements import Elements, Glow, Text
from ui.window.kit.geometry import STAGE
from ui.window.kit.widgets import button


def waiting(context: Context, since: float) -> Elements:
    desk = context.desk
    desk.wake(since + math.floor(desk.now - since) + 1)
    mark, room = STAGE.centred(720, 330).cut_top(110, 24)
    words, room = room.cut_top(84, 4)
    clock, room = room.cut_top(24, 24)
    return (
        Glow(mark.centred(420, 320), theme.faded(theme.BRASS, 0.12)),
        *brand.badge(mark.centred(110, 110)),
        Text(
            words,
            busy_text(context.state.busy) or _("One moment…"),
            theme.LARGE,
            align="centre",
            smallest=theme.SMALL,
            elide=True,
        ),
        Text(clock, duration(desk.now - since), theme.SMALL, theme.MUTED, align="centre"),
        button(
            "cancel",
            room.centred(180, theme.CONTROL_HEIGHT),
            _("Cancel"),
            context.client.leave,
            hotkey="escape",
        ),
    )
