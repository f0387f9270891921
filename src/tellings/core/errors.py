"""What Tellings raises. Each message names the thing, the cause and the fix."""


class TellingsError(Exception):
    """The base of every error that Tellings raises on purpose."""


class UsageError(TellingsError):
    """A question or an option that cannot be used as given. The command exits with 2."""


class InputError(TellingsError):
    """A file that is missing, unreadable, malformed or past a limit."""


class LibraryError(TellingsError):
    """A library that cannot be opened, read or written."""


class ModelError(TellingsError):
    """A model that cannot be downloaded or loaded."""


class Missing(TellingsError):
    """An answer, report, document or file that is not there."""
