"""Errors that the user can fix. Each message names the cause, and front ends show it as it is."""


class BioQAError(Exception):
    """Something that the user must fix. The command line prints the message and exits with 2."""


class InputError(BioQAError):
    """A question, text or argument that cannot be used. `field` names the argument."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


class NotFoundError(BioQAError):
    """No person or document has this id."""


class IndexUnusableError(BioQAError):
    """The index is missing, damaged, too new, or was built with another model."""


class DatabaseUnavailableError(BioQAError):
    """The database server cannot be reached. The same call may work once it is back."""


class ModelError(BioQAError):
    """A model could not be found, downloaded or run."""


class StoppedError(BioQAError):
    """A request to the server was ended early: it ran out of time, lost its client, or had to make way."""
