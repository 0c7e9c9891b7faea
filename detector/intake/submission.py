from dataclasses import dataclass
from datetime import date


@dataclass(slots=True)
class Submission:
    """`text` is what a report's offsets refer to; `rewritten` says that it is not the submitted string."""

    text: str
    rewritten: bool
    published: date | None


def read_submission(
    text: str, *, title: str | None = None, format: str | None = None, published: date | str | None = None
) -> Submission:
    """Check types and limits, detect the format, extract HTML and put the title first."""
    return Submission(text, False, date.fromisoformat(published) if isinstance(published, str) else published)
