"""Opens a hidden window for `doctor`, and prints what came of it. Only ever run as a process of its own."""

import sys

from ui.window import Unavailable
from ui.window.system.opening import open_window

if __name__ == "__main__":
    try:
        info = open_window().context.get_info()
    except Unavailable as reason:
        print(ascii(str(reason))[1:-1].replace("\\'", "'"), flush=True)
        sys.exit(1)
    print("OpenGL {}.{} on {}".format(*info.get_version(), ascii(info.get_renderer())[1:-1]))
