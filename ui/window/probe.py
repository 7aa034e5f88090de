"""Opens the window unseen, and prints its OpenGL or why it cannot open. `doctor` runs it."""

import sys

from ui.window import Unavailable
from ui.window.system.opening import open_window

UNAVAILABLE = 3


def main() -> int:
    try:
        window = open_window()
    except Unavailable as reason:
        print(str(reason).encode("ascii", "replace").decode())
        return UNAVAILABLE
    info = window.context.get_info()
    print("OpenGL {}.{} on".format(*info.get_version()), ascii(info.get_renderer())[1:-1])
    window.close()
    return 0


if __name__ == "__main__":
    sys.exit(main())
