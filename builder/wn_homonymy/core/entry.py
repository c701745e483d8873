"""The one shape into which every dictionary is read."""

from dataclasses import dataclass
from enum import StrEnum

from wn_homonymy.core.sense import Pos


class Formation(StrEnum):
    """How a word came to be, as far as its entry says."""

    ABSENT = "absent"  # we have no etymology
    UNKNOWN = "unknown"  # the dictionary says that nobody knows
    TAKEN = "taken"  # inherited or borrowed from the origin language
    DERIVED = "derived"  # made within English: conversion, affix, compound, inflection, respelling
    CLIPPING = "clipping"
    ACRONYM = "acronym"
    NAME = "name"  # from a proper name
    IMITATIVE = "imitative"


@dataclass(frozen=True, slots=True)
class Etymon:
    language: str  # a code of `wn_homonymy.languages`
    form: str  # in Unicode, without the dictionary's markup; empty where only the language is given


@dataclass(frozen=True, slots=True)
class Reference:
    """An English word that an etymology points to."""

    wordform: str
    entry: str = ""  # the entry's id, where the dictionary makes plain which one it means


@dataclass(frozen=True, slots=True)
class Etymology:
    formation: Formation = Formation.ABSENT
    # Where English took the word from, looking through Middle English. Several are alternatives.
    origins: tuple[Etymon, ...] = ()
    ancestors: tuple[Etymon, ...] = ()  # the whole line of descent, nearest first; no cognates
    derived_from: tuple[Reference, ...] = ()  # no affixes
    compare: tuple[Reference, ...] = ()  # "cf.", "akin to", "doublet of": no claim of descent
    affixes: tuple[str, ...] = ()  # each with its hyphen
    guessed_from: int | None = None  # the place in `ancestors` of the first hedged step; 0 hedges parents too


@dataclass(frozen=True, slots=True)
class Definition:
    """One sense of an entry."""

    id: str  # unique within its entry; the OED's own sense id where there is one
    pos: Pos
    text: str  # with no number, grammar label, quotation or source note
    labels: frozenset[str] = frozenset()  # lower case; see MARGINAL_LABELS. Others are topics or registers


# Each parser spells these the same way, since grouping discounts the senses that carry one.
MARGINAL_LABELS = frozenset({"obsolete", "archaic", "dialect", "rare"})


@dataclass(frozen=True, slots=True)
class Entry:
    """What a dictionary presents as one word: a homograph, an etymology section, a run-on derivative."""

    id: str  # unique in its dictionary and the same whichever wordforms are read: `bank:2`
    wordform: str
    definitions: tuple[Definition, ...]
    etymology: Etymology = Etymology()
    continues: str = ""  # an entry of this wordform to which this one belongs by its place on the page alone
    etymology_text: str = ""  # for reviewers to read; never stored


Entries = dict[str, tuple[Entry, ...]]  # by wordform, in the dictionary's order
