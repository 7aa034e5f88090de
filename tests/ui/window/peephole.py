"""Runs the real command, and answers each line of standard input with what its window shows.

It only looks. All input reaches the window from the X server.
"""

import gc
import json
import os
import signal
import sys
import threading
import time

from ui.cli.main import main


def _shell():
    while True:
        gc.unfreeze()
        found = getattr(sys.modules.get("ui.window.system.shell"), "Shell", None)
        shells = [each for each in gc.get_referrers(found) if type(each) is found] if found else []
        if shells and getattr(getattr(shells[0], "show", None), "elements", None):
            return shells[0]
        time.sleep(0.1)


def _sight(shell):
    from ui.window.kit.elements import Text, walk
    from ui.window.paint.painter import Viewport

    show, viewport = shell.show, Viewport(shell.window.get_framebuffer_size())
    reach, play = show.steering.reach, getattr(show, "play", None)
    state = show.context.state if hasattr(show, "context") else None
    result = play.match.result if play and play.over else None

    def pixel(control):
        rect = control.rect
        points = [
            (rect.x + rect.width * x, rect.y + rect.height * y) for x in (0.5, 0.2) for y in (0.5, 0.2, 0.8)
        ]
        return next((viewport.pixel(point) for point in points if reach.at(point) is control), None)

    def move(control):
        return getattr(getattr(control.action, "move", None), "kind", None)

    return {
        "controls": {c.key: {"pixel": pixel(c), "first": c.first, "move": move(c)} for c in reach.stops},
        "focus": show.steering.focus,
        "ring": show.steering.by_keyboard,
        "guard": max(0, show.desk.guarded_until - time.monotonic()),
        "size": viewport.size,
        "fullscreen": shell.window.fullscreen,
        "texts": dict(show.desk.texts),
        "asked": play.asked.id if play and play.asked else None,
        "match": play.match.id if play else None,
        "result": result and {"winners": result.winners, "record": result.record, "settled": result.settled},
        "invite": state.table.invite if state and state.table else "",
        "url": state.table.url if state and state.table else "",
        "ready": bool(state and state.lobby and state.lobby.ready),
        "foot": " ".join(
            it.text for it in walk(show.elements) if isinstance(it, Text) and it.rect.y >= 720
        ).strip(),
        "people": [person.name for person in state.table.people] if state and state.table else [],
        "chat": [line.text for line in state.table.chat] if state and state.table else [],
        "scores": [score.played for score in state.table.scores] if state and state.table else [],
        "replay": show.replay.at if show.replay else None,
    }


def _serve():
    shell = _shell()

    import pyglet
    from pyglet.libs.x11 import xlib

    class Looker(pyglet.event.EventDispatcher):
        def on_look(self):
            # Input that the X server has already taken must be met before the answer is given.
            xlib.XSync(shell.window._x_display, False)
            shell.window.display.select()
            print(json.dumps(_sight(shell)), flush=True)

    Looker.register_event_type("on_look")
    for _ in sys.stdin:
        pyglet.app.platform_event_loop.post_event(Looker(), "on_look")
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    threading.Thread(target=_serve, daemon=True).start()
    sys.exit(main())
