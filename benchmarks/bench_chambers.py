"""Reading Chambers: the first volume, then all four, asking for every word that occurs in the text."""

from harness import PYTHON, data_folder, report, time_process

READ = """
import re, sys
from pathlib import Path
from wn_homonymy.dictionaries import read_dictionary
path = Path(sys.argv[1])
files = sorted(path.glob("*.txt")) or [path]
words = {word for file in files for word in re.findall("[a-z]+", file.read_text("latin-1").lower())}
read_dictionary("chambers", path, words)
"""

if __name__ == "__main__":
    folder = data_folder() / "dictionaries" / "chambers-1908"
    report("Reading one volume of Chambers", time_process(PYTHON, "-c", READ, min(folder.glob("*.txt"))))
    report("Reading all four", time_process(PYTHON, "-c", READ, folder))
