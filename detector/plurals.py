"""Counts in the words of a summary."""


def counted(count: int, noun: str, plural: str | None = None, *, zero: str = "0") -> str:
    number = f"{count:,}" if count else zero
    return f"{number} {noun if count == 1 else plural or noun + 's'}"


def tally(count: int, noun: str) -> str:
    """As `counted`, but "no dates" for none."""
    return counted(count, noun, zero="no")
