"""An output file that survives a kill or a full disk, and is never anyone else's."""

import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from api.batch.checkpoint import Checkpoint, checkpoint_path, draft_path, load_checkpoint
from api.batch.errors import BatchError, refusal
from api.batch.job import file_digest
from api.batch.layouts import Layout
from api.batch.parquet import write_parquet

_BLOCK_BYTES = 1 << 20


class StandardOutput:
    """A pipe cannot be taken back, so there is nothing to resume."""

    def __init__(self) -> None:
        self.checkpoint = Checkpoint({})
        self.is_complete = False

    def begin(self) -> None:
        pass

    def append(self, data: bytes) -> None:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()

    def commit(self) -> None:
        pass

    def finish(self) -> None:
        pass

    def close(self) -> None:
        pass


class FileOutput:
    """Opening checks what is there, and changes none of it until `begin`."""

    def __init__(self, path: Path, layout: Layout, job: dict[str, Any], overwrite: bool) -> None:
        self._path = path
        self._layout = layout
        self._is_parquet = layout.kind == "parquet"
        self._rows_path = path.with_name(path.name + ".partial") if self._is_parquet else path
        self._digest = hashlib.sha256()
        self._size = 0
        self._is_converted = False
        self._file = self._rows_path.open("a+b", buffering=0)
        try:
            self._lock()
        except BlockingIOError as error:
            self._file.close()
            raise BatchError(f"Another run is writing {path} right now.") from error
        try:
            earlier = None if overwrite else self._earlier_run(job)
        except BaseException:
            self.close()
            raise
        self._is_new = earlier is None
        self.checkpoint = earlier or Checkpoint(job)
        self.is_complete = self._is_converted if self._is_parquet else self.checkpoint.finished

    def begin(self) -> None:
        if self._is_converted:
            return
        if _size(self._rows_path) > self._size:
            self._file.truncate(self._size)
        if self._is_new and self._is_parquet:
            self._path.unlink(missing_ok=True)
        self.checkpoint.save(self._path)
        if self._size == 0:
            self.append(self._layout.header())

    def append(self, data: bytes) -> None:
        try:
            unwritten = memoryview(data)
            while unwritten:
                unwritten = unwritten[self._file.write(unwritten) :]
        except OSError:
            with suppress(OSError):  # Leave whole rows, for whoever reads the file meanwhile.
                self._file.truncate(self._size)
            raise
        self._size += len(data)
        self._digest.update(data)

    def commit(self) -> None:
        """The rows reach the disk before the checkpoint that counts them."""
        os.fsync(self._file.fileno())
        self.checkpoint.output_bytes = self._size
        self.checkpoint.output_digest = self._digest.hexdigest()
        self.checkpoint.save(self._path)

    def finish(self) -> None:
        if self._is_converted:
            return
        self.checkpoint.finished = True
        self.commit()
        if self._is_parquet:
            self._convert()

    def close(self) -> None:
        if self._is_parquet and (self._is_converted or _size(self._rows_path) == 0):
            if sys.platform == "win32":
                self._file.close()
            self._rows_path.unlink(missing_ok=True)
        self._file.close()

    def _lock(self) -> None:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _earlier_run(self, job: dict[str, Any]) -> Checkpoint | None:
        if _size(self._path) == 0 and _size(self._rows_path) == 0:
            return None
        earlier = load_checkpoint(self._path)
        if earlier is None:
            existing = self._path if _size(self._path) else self._rows_path
            missing = checkpoint_path(self._path).name
            raise refusal(
                f"{existing} already exists, and has no {missing} to show that a batch run wrote it"
            )
        if self._is_parquet and _size(self._path):
            is_ours = self._is_converted = file_digest(self._path) == earlier.converted_digest
        else:
            is_ours = self._read_back(earlier)
        if not is_ours:
            raise refusal(f"{self._path} has been changed or replaced since a batch run wrote it")
        earlier.check_job(job, self._path)
        return earlier

    def _read_back(self, earlier: Checkpoint) -> bool:
        """Whether the file still holds what the checkpoint counts, and after it at most more of the same."""
        signature = self._layout.signature
        self._file.seek(0)
        if not signature.startswith(self._file.read(len(signature))):
            return False
        self._file.seek(0)
        while block := self._file.read(min(earlier.output_bytes - self._size, _BLOCK_BYTES)):
            self._digest.update(block)
            self._size += len(block)
        was_added_to = earlier.finished and self._file.read(1) != b""
        return self._digest.hexdigest() == earlier.output_digest and not was_added_to

    def _convert(self) -> None:
        draft = draft_path(self._path)
        try:
            write_parquet(self._rows_path, self._layout.columns, draft)
            # Noted before the file appears, so that a kill in between does not make it a stranger's.
            self.checkpoint.converted_digest = file_digest(draft)
            self.checkpoint.save(self._path)
            draft.replace(self._path)
        finally:
            draft.unlink(missing_ok=True)
        self._is_converted = True


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
