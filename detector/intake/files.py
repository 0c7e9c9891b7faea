from dataclasses import dataclass


@dataclass(slots=True)
class Document:
    """Arguments for `Detector.score_file`. `extracted` says that `text` is not simply the file, decoded."""

    text: str
    format: str | None
    extracted: bool


def read_document(data: bytes, *, filename: str | None = None, charset: str | None = None) -> Document:
    return Document(data.decode(), None, False)
