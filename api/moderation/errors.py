"""What the queue raises, beside `detector.InputError` for values that it cannot use."""

from detector.errors import CopydeskError


class StoreError(CopydeskError):
    """The database is missing, damaged, wrongly named or from a newer release."""


class StoreUnavailableError(StoreError):
    """The database cannot be reached or written to just now. The same call may work later."""


class NotFoundError(CopydeskError, LookupError):
    """No item, key, endpoint or delivery has that name."""


class ConflictError(CopydeskError):
    """The change rests on a state that someone else has since changed."""
