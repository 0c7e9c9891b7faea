"""The almanac: the TOML files beside this one, and any in the folder that COPYDESK_ALMANAC names."""

import os
from functools import lru_cache
from pathlib import Path

from detector.errors import AlmanacError
from detector.facts.almanac.files import read_file
from detector.facts.almanac.index import Almanac

__all__ = ["Almanac", "current_almanac"]

_SHIPPED = Path(__file__).parent


def current_almanac() -> Almanac:
    """Read on first use, and kept for the life of the process."""
    return _load(os.environ.get("COPYDESK_ALMANAC", ""))


@lru_cache(maxsize=4)
def _load(folder: str) -> Almanac:
    paths = sorted(_SHIPPED.glob("*.toml")) + (_operators_files(Path(folder)) if folder else [])
    return Almanac([read_file(path) for path in paths])


def _operators_files(folder: Path) -> list[Path]:
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() == ".toml" and path.name[0] != "."]
    except OSError as error:
        raise AlmanacError(f"COPYDESK_ALMANAC: cannot read the folder {folder}: {error.strerror}.") from error
    if not paths:
        raise AlmanacError(f"COPYDESK_ALMANAC: the folder {folder} holds no .toml files.")
    return sorted(paths)
