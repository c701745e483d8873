"""The one exception that users see."""

from pathlib import Path


class HomonymyError(Exception):
    """Something that the user can put right. The message says what, where, and what to do next."""


class InputError(HomonymyError):
    """A file that cannot be used, with the line at fault where there is one."""

    def __init__(self, path: Path | str, cause: str, line: int | None = None) -> None:
        super().__init__(path, cause, line)
        self.path, self.cause, self.line = path, cause, line

    def __str__(self) -> str:
        place = f"{self.path}, line {self.line}" if self.line else self.path
        return f"{place}: {self.cause}"
