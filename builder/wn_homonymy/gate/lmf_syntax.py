"""Whether an extension is WN-LMF as `wn` and the DTD want it, whatever it says."""

import re
from pathlib import Path
from typing import Any

from lxml import etree

from wn_homonymy.emit.lmf import REQUIRED_ATTRIBUTES
from wn_homonymy.gate.links import Faults
from wn_homonymy.gate.lmf_reader import Extension
from wn_homonymy.gate.rules import CannotRun
from wn_homonymy.paths import data_folder
from wn_homonymy.wordnets.package import DC, HEADER, read_chunks

_OUR_DTD = "WN-LMF-1.4.dtd"
_DOCTYPE = re.compile(
    rb'<!DOCTYPE LexicalResource SYSTEM "https?://globalwordnet\.github\.io/schemas/(WN-LMF-1\.[1-4]\.dtd)">'
)


def _dtd_name(extension: Extension) -> str | None:
    match = _DOCTYPE.fullmatch(extension.header[-1].rstrip().replace(b"'", b'"'))
    return match[1].decode() if match else None


def header_faults(extension: Extension) -> Faults:
    declaration, doctype, _ = HEADER.splitlines()
    if extension.header[0].rstrip().replace(b"'", b'"') != declaration.encode():
        yield "line 1", f"must be {declaration}, with no byte order mark"
    if not _dtd_name(extension):
        yield "line 2", f"must be {doctype}"
    if extension.namespace != DC:
        yield "<LexicalResource>", f'must have xmlns:dc="{DC}"'
    if extension.lexicons != ["LexiconExtension"] or not extension.extends:
        yield "<LexicalResource>", "must hold one <LexiconExtension>, which names its base in <Extends>"
    elif missing := [name for name in REQUIRED_ATTRIBUTES if name not in extension.attributes]:
        yield "<LexiconExtension>", f"lacks {', '.join(missing)}, which `wn` requires"


def dtd_faults(extension: Extension, our_dtd: Path | None) -> Faults:
    """Each entry is validated and then emptied, as a whole tree would take half a gigabyte."""
    dtd = _read_dtd(_dtd_name(extension) or _OUR_DTD, our_dtd)

    def faults(element: Any) -> list[tuple[str, str]]:
        log: Any = () if dtd.validate(element) else dtd.error_log
        # LMF005 resolves the ids, which needs the whole file.
        return [(f"line {x.line}", x.message) for x in log if x.type_name != "DTD_UNKNOWN_ID"]

    parser: Any = etree.XMLPullParser(tag="ExternalLexicalEntry", resolve_entities=False, no_network=True)
    try:
        for chunk in read_chunks(extension.path):
            parser.feed(chunk)
            for _, entry in parser.read_events():
                # Taken alone, an entry seems to declare the root's namespaces.
                yield from (fault for fault in faults(entry) if "attribute xmlns:" not in fault[1])
                del entry[:]
        yield from faults(parser.close())
    except etree.XMLSyntaxError as error:
        yield "file", str(error)


def _read_dtd(name: str, our_dtd: Path | None) -> etree.DTD:
    folder = data_folder()
    path = our_dtd if our_dtd and name == _OUR_DTD else folder and folder / "schemas" / name
    if not path or not path.is_file():
        raise CannotRun(f"{name} is not at hand; put it in $WN_HOMONYMY_DATA/schemas")
    try:
        return etree.DTD(str(path))
    except etree.DTDParseError as error:
        raise CannotRun(f"{name} cannot be read: {error}") from error
