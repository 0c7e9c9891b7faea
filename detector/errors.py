"""Errors whose message names the cause and is fit to show to a user."""


class CopydeskError(Exception):
    """Base of every error that Copydesk raises on purpose."""


class InputError(CopydeskError, ValueError):
    """An article, a file or an option cannot be used as given."""


class TooLargeError(InputError):
    """The input is past one of the limits in `detector.limits`."""


class ModelError(CopydeskError):
    """The model is missing, damaged or from a newer release."""


class LibraryError(CopydeskError):
    """The reference library is missing, damaged or from a newer release."""


class AlmanacError(CopydeskError):
    """A file of the almanac is unreadable, malformed or from a newer release."""
