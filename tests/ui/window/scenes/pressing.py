"""Works a scene's controls as a player would, with no window."""

from dataclasses import replace

from ui.window.kit.actions import Choose, Remember
from ui.window.kit.elements import Control, Layer, Text, walk
from ui.window.scenes import SCENES


def live_controls(game, sitting):
    elements = SCENES[game].draw(sitting)
    modal = [each for each in walk(elements) if isinstance(each, Layer) and each.modal]
    return [each for each in walk(modal[-1:] or elements) if isinstance(each, Control) and each.action]


def pressed(game, sitting, *keys):
    """The sitting after pressing controls that only change the scene, each named by its key or hotkey."""
    for key in keys:
        control = next(each for each in live_controls(game, sitting) if key in (each.key, each.hotkey))
        sitting = replace(sitting, local=control.action.local)
    return sitting


def every_state(game, sitting):
    """Each state that the controls lead to, with its live controls."""
    seen, waiting = {sitting.local}, [sitting]
    while waiting:
        state = waiting.pop()
        controls = live_controls(game, state)
        yield state, controls
        for action in (control.action for control in controls):
            if isinstance(action, Remember) and action.local not in seen:
                seen.add(action.local)
                waiting.append(replace(sitting, local=action.local))


def moves_on(controls):
    return {control.action.move for control in controls if isinstance(control.action, Choose)}


def words_on(game, sitting):
    return [each.text for each in walk(SCENES[game].draw(sitting)) if isinstance(each, Text)]
