"""Reading a base wordnet, beside `wn.lmf.load`; installing the layer, beside `wn.add` of its package."""

import lzma
import shutil
import tempfile
from pathlib import Path

from harness import COMMAND, PYTHON, data_folder, report, time_process

from wn_homonymy.emit.lmf import write_package
from wn_homonymy.release import Release

READ = "import sys; from wn_homonymy.wordnets import read_base; read_base(sys.argv[1])"
READ_WORD = "from wn_homonymy.wordnets import read_word; assert read_word(None, 'bank')"
WN_LOAD = "import sys, wn.lmf; wn.lmf.load(sys.argv[1], None)"
WN_ADD = "import sys, wn; wn.add(sys.argv[1], None)"
WN_WORD = "import wn; assert [s.synset().definition() for s in wn.senses('bank')]"

with tempfile.TemporaryDirectory() as name:
    scratch = Path(name)
    environment = {"WN_HOMONYMY_CACHE": scratch / "cache", "WN_DATA_DIR": scratch / "wn"}

    def python(*arguments):
        return time_process(PYTHON, "-c", *arguments, environment=environment)

    for stem in ("omw-en-2.0", "oewn-2025-plus"):
        plain = scratch / f"{stem}.xml"  # `wn.lmf.load` takes no compressed file
        plain.write_bytes(lzma.decompress((data_folder() / "wordnets" / f"{stem}.xml.xz").read_bytes()))
        theirs = python(WN_LOAD, plain)
        report(f"read {stem}, uncached", python(READ, plain), "wn.lmf.load", theirs)
        report(f"read {stem}, cached", python(READ, plain), "wn.lmf.load", theirs)

    python(WN_ADD, plain)
    shutil.copytree(scratch / "wn", scratch / "wn-again")
    report("read oewn:2025+ from the wn database", python(READ, "oewn:2025+"))
    report("one word's glosses, cold", python(READ_WORD), "wn", python(WN_WORD))
    ours = time_process(*COMMAND, "install", environment=environment)
    environment["WN_DATA_DIR"] = scratch / "wn-again"
    package = write_package(Release().project("oewn:2025+"), scratch)
    report("install on oewn:2025+", ours, "wn.add of a ready package", python(WN_ADD, package))
