"""Where the application's folders are, in a checkout or in an installed wheel."""

import sys
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_BUNDLED = _PACKAGE / "_app"

ROOT = _BUNDLED if _BUNDLED.is_dir() else _PACKAGE.parent
DATA = ROOT / "data"


def activate() -> None:
    """Make `bot`, `cogs` and `renderers` importable. Safe to call more than once."""
    if str(ROOT) not in sys.path:
        sys.path.insert(0, str(ROOT))
