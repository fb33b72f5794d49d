"""Where pages' files are: `web/` and each feature have `static`, `templates` and `locale`."""

from pathlib import Path
from typing import Final

PACKAGE: Final = Path(__file__).parents[1]
SHARED: Final = PACKAGE / "web"
FEATURES: Final = {path.parent.name: path.parent for path in PACKAGE.glob("features/*/__init__.py")}
"""Each feature's folder, by its name."""


def all_named(name: str) -> list[Path]:
    """The shared folder of this name, then each feature's."""
    return [owner / name for owner in (SHARED, *sorted(FEATURES.values()))]
