from collections.abc import Sequence
from contextlib import suppress

import mimeparse  # type: ignore[import-untyped]
from starlette.requests import Request

VARY = {"Vary": "Accept"}


def acceptable(request: Request, offered: Sequence[str]) -> list[str]:
    """The offered media types that an Accept header allows: the most wanted first, then in our own order."""
    ranges = []
    for part in ",".join(request.headers.getlist("accept")).lower().split(","):
        with suppress(ValueError):
            kind, subtype, parameters = mimeparse.parse_media_range(part)
            ranges.append((kind, subtype, {"q": parameters["q"]}))
    if not ranges:
        return list(offered)
    ranks = {media_type: mimeparse.quality_and_fitness_parsed(media_type, ranges) for media_type in offered}
    return sorted((x for x in offered if ranks[x][0] > 0), key=ranks.__getitem__, reverse=True)
