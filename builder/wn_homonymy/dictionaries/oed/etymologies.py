"""An OED entry's etymology, with its chain of English parents followed to the root.

Only ids and language codes are kept: an etymon's form would be the OED's text.
"""

from collections.abc import Callable, Iterable

from wn_homonymy.core.entry import Etymology, Etymon, Formation, Reference
from wn_homonymy.dictionaries.oed.replies import EntryRecord, EtymologyRecord
from wn_homonymy.languages import find_language
from wn_homonymy.support.errors import HomonymyError

MAX_PARENTS = 200

_FORMATIONS = {
    "acronym": Formation.ACRONYM,
    "properName": Formation.NAME,
    "properNameHybrid": Formation.NAME,
    "unknown": Formation.UNKNOWN,
}
_AFFIXES = {"SUFFIX", "PREFIX"}
_UNDETERMINED = [["undetermined"]]
_UNCERTAIN = [["Other sources", "origin uncertain"]]
_ENGLISH = Etymon("en", "")

Lookup = Callable[[str], EntryRecord | None]


def trace_etymology(entry: EntryRecord, lookup: Lookup) -> Etymology:
    own = entry.etymology or EtymologyRecord()
    parents = _parents(entry, lookup)
    line = [own, *parents.values()]
    origins = _foreign(etymon for record in line for etymon in _origins(record))
    ancestors = _foreign([*origins, *(e for record in line for e in _etymons(record.source_language))])
    if stated := _FORMATIONS.get(own.etymology_type or ""):
        formation = stated
    elif _is_unknown(own) or (not origins and any(map(_is_unknown, line))):
        formation = Formation.UNKNOWN
    elif parents:
        formation = Formation.DERIVED
    else:
        origins = origins or _origins(own)  # a native word with nothing behind it but English
        formation = Formation.TAKEN if origins else Formation.ABSENT
    references = tuple(Reference(parent.rpartition("_")[0] or parent, parent) for parent in parents)
    return Etymology(formation, origins, ancestors, references)


def _parents(entry: EntryRecord, lookup: Lookup) -> dict[str, EtymologyRecord]:
    """Every entry that this one is built on, nearest first. Each is visited once, since chains can loop."""
    found: dict[str, EtymologyRecord] = {}
    queue = [entry.etymology or EtymologyRecord()]
    for record in queue:
        for etymon in record.etymons or ():
            target = etymon.target_id
            if not target or target == entry.id or target in found or etymon.part_of_speech in _AFFIXES:
                continue
            if len(found) == MAX_PARENTS:
                raise HomonymyError(f"The OED entry {entry.id} derives from over {MAX_PARENTS} others.")
            parent = lookup(target)
            found[target] = (parent and parent.etymology) or EtymologyRecord()
            queue.append(found[target])
    return found


def _is_unknown(record: EtymologyRecord) -> bool:
    return (
        record.etymology_type == "unknown"
        or record.etymon_language == _UNDETERMINED
        or (record.etymon_language == _UNCERTAIN and not record.source_language)
    )


def _origins(record: EtymologyRecord) -> tuple[Etymon, ...]:
    if _is_unknown(record):
        return ()
    return _etymons(record.etymon_language) or _etymons(record.source_language)


def _etymons(paths: list[list[str]] | None) -> tuple[Etymon, ...]:
    """For each family path, its most specific name that we know."""
    known = (next(filter(None, map(find_language, reversed(path))), None) for path in paths or ())
    return tuple(dict.fromkeys(Etymon(language.code, "") for language in known if language))


def _foreign(etymons: Iterable[Etymon]) -> tuple[Etymon, ...]:
    return tuple(dict.fromkeys(etymon for etymon in etymons if etymon != _ENGLISH))
