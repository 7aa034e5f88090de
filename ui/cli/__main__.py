"""Desktop launchers start here, with no arguments."""

import runpy
import sys
from pathlib import Path

from ui.cli.main import main

_CHECKOUT = Path(__file__).resolve().parents[2]
_ENVIRONMENT = Path(sys.prefix).resolve()

# A launcher that was made through run.py bypasses it, so an updated checkout would lack its new libraries.
if not sys.argv[1:] and _ENVIRONMENT == _CHECKOUT / ".venv" and any(_ENVIRONMENT.glob("installed-*")):
    runpy.run_path(str(_CHECKOUT / "run.py"))["install"]("")

sys.exit(main())
