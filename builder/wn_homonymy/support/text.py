"""Words as people type them, and as they read them."""

import unicodedata


def as_typed(text: str) -> str:
    """A wordform, key or id without the capitals, curly apostrophes and odd spaces of autocorrection."""
    return " ".join(unicodedata.normalize("NFC", text).lower().replace("’", "'").split())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
