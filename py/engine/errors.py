"""The errors that a user is meant to read. Any other exception is a fault in Rangeband."""


class RangebandError(Exception):
    """Base of every error whose text is a complete message for the user."""


class BadDataError(RangebandError):
    """Data that can't be read: which file, where in it, and why."""

    def __init__(self, cause: str, place: str = "", file: str = "") -> None:
        super().__init__(": ".join(part for part in (file, place, cause) if part))
        self.cause, self.place, self.file = cause, place, file

    def in_file(self, file: str) -> "BadDataError":
        return BadDataError(self.cause, self.place, file)


class RefusedError(RangebandError):
    """A command that can't be carried out. The battle stays as it was."""

    def __init__(self, reason: str, *, overrulable: bool = False) -> None:
        super().__init__(reason)
        self.overrulable = overrulable
