"""Where the stand-alone program starts."""

import multiprocessing
import os
import runpy
import sys

# p2pliar starts these as `sys.executable -P -m MODULE`, and here sys.executable is this program.
MODULES = ("ui.cli", "ui.window.probe", "ui.window.trials")


def main() -> None:
    multiprocessing.freeze_support()  # Records are audited on all cores, by copies of this program.
    # Left set, this would make the system's programs, such as fc-list and zenity, load our libraries.
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
            os.environ["LD_LIBRARY_PATH"] = original
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

    module = "ui.cli"
    if sys.argv[1:4] in (["-P", "-m", each] for each in MODULES):
        module = sys.argv[3]
        del sys.argv[1:4]
    runpy.run_module(module, run_name="__main__")


if __name__ == "__main__":
    main()
