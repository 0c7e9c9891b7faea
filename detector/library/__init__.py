"""The operator's library of trusted articles, and the check of an article against it."""

from detector.library.check import check_against_library
from detector.library.entry import Entry, prepare_entry
from detector.library.store import Library

__all__ = ["Entry", "Library", "check_against_library", "prepare_entry"]
