"""Reading a kaikki dump, beside a gzip and json loop. `--megabytes 3000` shows that memory stays flat.

The file is generated. As in the real dump, about one line in seven is English, English lines are the long
ones, and few of them are wanted. The number of wanted words is the same at every size.
"""

import argparse
import gzip
import json
import random
import tempfile
from pathlib import Path

from harness import PYTHON, report, time_process

WANTED = {f"word{number}" for number in range(2000)}
OTHERS = [("de", "German"), ("fi", "Finnish"), ("la", "Latin"), ("es", "Spanish"), ("ru", "Russian")]
CHANCE = random.Random(0)
VOCABULARY = ["".join(CHANCE.choices("etaoinshrdlué", k=CHANCE.randint(2, 9))) for _ in range(3000)]


def phrase(length: int) -> str:
    return " ".join(CHANCE.choices(VOCABULARY, k=length))


def record(code: str, language: str) -> str:
    """A line with `@` in place of its word."""
    etymon, english = phrase(1), code == "en"
    senses = [
        {"glosses": [phrase(12)], "tags": ["countable"], "examples": [{"text": phrase(25), "ref": phrase(8)}]}
        for _ in range(CHANCE.randint(1, 6 if english else 2))
    ]
    translations = [
        {"lang": name, "lang_code": other, "sense": phrase(4), "word": phrase(1)}
        for other, name in CHANCE.choices(OTHERS, k=CHANCE.randint(0, 50) if english else 0)
    ]
    template = {"name": "bor", "args": {"1": code, "2": "la", "3": etymon}, "expansion": f"Latin {etymon}"}
    fields = {
        "pos": "noun",
        "senses": senses,
        "forms": [{"form": phrase(1), "tags": ["plural", "genitive"]} for _ in range(CHANCE.randint(1, 30))],
        "translations": translations,
        "etymology_text": f"From Latin {etymon}.",
        "etymology_templates": [template],
        "word": "@",
        "lang": language,
        "lang_code": code,
    }
    return json.dumps(fields, ensure_ascii=False) + "\n"


def generate(path: Path, megabytes: int) -> None:
    from xopen import xopen

    shapes = [record(*(CHANCE.choice(OTHERS) if n % 7 else ("en", "English"))) for n in range(7000)]
    number = written = 0
    with xopen(path, "wb", compresslevel=2) as file:
        while written < megabytes * 1_000_000:
            written += file.write(shapes[number % len(shapes)].replace("@", f"word{number // 7}").encode())
            number += 1


def ours(path: Path) -> int:
    from wn_homonymy.dictionaries import read_dictionary

    return len(read_dictionary("kaikki", path, WANTED))


def loop(path: Path) -> int:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        records = map(json.loads, lines)
        return len(
            {r["word"]: r["senses"] for r in records if r["lang_code"] == "en" and r["word"] in WANTED}
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=1000, help="before compression; 50 or more")
    parser.add_argument("--read", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.read:
        reader, path = options.read
        assert {"ours": ours, "loop": loop}[reader](Path(path)) == len(WANTED)
        return
    with tempfile.TemporaryDirectory() as folder:
        for megabytes in max(50, options.megabytes // 10), options.megabytes:
            generate(path := Path(folder, "kaikki.jsonl.gz"), megabytes)
            cost, beside = (time_process(PYTHON, __file__, "--read", name, path) for name in ("ours", "loop"))
            report(f"Reading {megabytes:,} MB of kaikki", cost, "gzip and json loop", beside)


if __name__ == "__main__":
    main()
