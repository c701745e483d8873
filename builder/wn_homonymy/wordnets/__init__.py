"""Base wordnets: WN-LMF files, lexicons installed in `wn`, and WNDB folders."""

from wn_homonymy.wordnets.database import installed_english, read_word
from wn_homonymy.wordnets.read import read_base

__all__ = ["installed_english", "read_base", "read_word"]
