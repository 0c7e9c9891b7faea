"""What the connector remembers between runs. It holds no article text."""

import os
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from detector.errors import CopydeskError

VERSION = 1


class StateError(CopydeskError):
    """The state file cannot be read or written, or is someone else's."""


class Tracked(BaseModel):
    """One post. `modified` was first seen at `seen_at`; it is `settled` once read again a bit later."""

    modified: str = ""
    seen_at: float = 0.0
    settled: bool = False
    digest: str = ""
    decision_due: bool = False
    written: Literal["draft", "publish"] | None = None


class _Versioned(BaseModel):
    version: int


class State(_Versioned):
    """`connection` names the site and the server; `cursor` is the last decision read from that server."""

    connection: str
    cursor: int = 0
    posts: dict[int, Tracked] = {}

    @classmethod
    def load(cls, path: Path, connection: str) -> "State":
        try:
            data = path.read_bytes()
            if _Versioned.model_validate_json(data).version > VERSION:
                raise StateError(f"{path} was written by a newer release of Copydesk.")
            state = cls.model_validate_json(data)
        except FileNotFoundError:
            return cls(version=VERSION, connection=connection)
        except OSError as error:
            raise StateError(f"Cannot read {path}: {error.strerror}.") from error
        except ValidationError as error:
            raise StateError(
                f"{path} is damaged, or is no state file. Move it away to start afresh."
            ) from error
        if state.connection != connection:
            if not state.posts:
                # Left by a try with a mistaken address.
                return cls(version=VERSION, connection=connection)
            raise StateError(
                f"{path} belongs to another connection ({state.connection}). Pass another --state."
            )
        return state

    def save(self, path: Path) -> None:
        partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with partial.open("w", encoding="utf-8") as file:
                file.write(self.model_dump_json())
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        except OSError as error:
            raise StateError(f"Cannot write {path}: {error.strerror}.") from error
