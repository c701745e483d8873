"""The affixes of English, and the ways in which they could spell a word. Meaning decides among those."""

from collections.abc import Iterator
from dataclasses import dataclass

# A suffix, the parts of speech that it is added to, those that it makes, and the endings that it may replace
# (or, after a colon, change). `*` stands for the endings of Latin and Greek nouns.
_NATIVE_SUFFIXES = """
    ness a n | ly a r le: ue:u ll:l | ly na a | ly n r | ally a r | less nv a | ful nv an | like n a
    ship na n | hood na n | dom na n | ward nar ar | wards nar r | wise n ar | some nva a | most nar a
    fold na ar | ish nav a | ed v an | ed n a | ing v nar ie:y | ing n na | ings v n | er v n | er n n
    er a anr | est a ar | y nva a | ey n a | y na n | ie nav n | en an va | en v a | ling nav n | let n n
    ster nav n | s n nr | es n n f:v fe:v | s ar r | th n an ve:f y:ie | ier n n | eer n nv | n v a
"""
_LEARNED_SUFFIXES = """
    able v a ate y:i y:ic | able n a | ible v a | ity a n ble:bil ous:os ous ue:u | ty a n | ism nav n * ize
    ism a n ic | ist nav na * ce:t ism ize ics ic | ize na v * ic ism sis:t ma:mat ble:bil
    ise na v * ic ism sis:t ma:mat ble:bil | ation v n y:ic | ion v n d:s de:s mit:miss rt:rs | ition v n
    ment v n | al v n | al na a * ics x:c | ial n a * ce:t x:c | ual n a | eal n a * x:g
    ic n an * m:t ism sis:t sy:t ma:mat is:id x:c ics: er:r | ical n a * ics: ism sis:t | istic n a ism y
    atic n a * | etic n a * | ous n a * ma:mat ion:i ity ism | ious n a * ity | eous n a *
    ive v an d:s de:s mit:miss | ive n a ion | ative v an y:ic | or v n | ator v n | ory vn an d:s de:s
    atory v an y:ic | ary n an * | ant v an ate | ent v an | ance v n ate | ence v n | ance a n ant
    ence a n ent | cy an n t te tic | age vn n | ery vna n | ry na n | ee v n | ess n n er:r or:r | ette n n
    ese n na * | esque n a * | an n na * | ian n na * ics:ic | ean n na * | ite n na * | oid n na *
    ify na v * ic | ate n va * | ate a v | ar n a * le:ul | ine n na * | ose n na * | ure v n | ics na n ic *
    ase n n * ose ide in | ide n n ine * en | ol n n * ane | ene n n ane * | yl n n ane ene ol *
    in n n * ine | arian n na ary * | escent n a * | aceous n a * | er n n y | id n na idae
    ate n n ic ine on * | ide a n ic
"""
# Greek and Latin elements join each other as well as words. A first one drops its vowel before a vowel.
_FIRST_ELEMENTS = """
    acetyl acro actino adeno aero agro allo amino amphi andro anemo angio aniso antero anthropo arachno
    archaeo archeo arterio arthro astro audio auto bacterio baro benzo biblio bio blasto blepharo brachy
    brady bromo broncho caco carbo carcino cardio centro cephalo cerebro chemo chiro chloro chole cholecysto
    chondro chromo chrono chryso circum colo colpo cortico cosmo costo cranio cryo crypto cyano cyclo cysto
    cyto dactylo dehydro dendro deoxy dermato dextro diplo dorso dys echo eco ecto electro encephalo endo
    entero epi equi erythro ethno eu exo ferro fibro fluoro galacto gastro geo glosso gluco glyco gymno
    gyneco gyro haemato haemo haplo helio hemato hemi hemo hepato hepta hetero hexa histo holo homeo homo
    hydro hydroxy hygro hyper hypno hypo hystero ichthyo ideo idio ileo immuno iso karyo kerato keto lacto
    laparo laryngo leuco leuko levo lipo litho lympho macro magneto masto mega megalo melano meningo meno
    meso meta methyl micro mono morpho multi myco myelo myo myxo naso necro neo nephro neuro nitro nucleo
    octa oculo odonto oligo omni onco onycho oo ophthalmo opto oro ortho osteo oto oxy pachy palaeo paleo
    para patho penta peri petro phago pharmaco phenyl phlebo phono phospho photo physio phyto piezo pleuro
    pneumo poly procto proto pseudo psycho pyo pyro radio rheo rhino rhizo salpingo sarco schizo sclero
    seismo sero sidero socio somato spectro spermato spleno steno stereo sulfa sulfo tachy techno tele
    terato tetra theo thermo thio thrombo thyro topo toxico tracheo tricho tropho uro vaso ventro xantho
    xeno xero xylo zoo zygo zymo
"""
_LAST_ELEMENTS = """
    aemia algia archy blast cardia carp cele centesis centric cephaly cide coccus cracy crat cyte derm
    ectomy emia ferous form fugal gamous gamy gen genesis genetic genic genous geny gram graph graphic
    graphy hedron iasis itis kinesis latry lith logy lysis lytic mancy mania megaly mer meter metric metry
    morph morphic morphism morphous mycin nomy nym oma opia osis pathy penia phage phagia phagous phagy
    phasia phil phile philia philic philous phobe phobia phobic phone phonia phore phyll phyte plasia plasm
    plast plasty plegia ploid pnea pod poiesis rrhagia rrhea rrhoea saur scope scopy some sperm sphere spore
    style stasis stat stomy taxis therm thermia tome tomy tonia tron troph trophic trophy tropic tropin
    tropism type uria vore vorous zoan zoic
"""
_CLASSICAL_ENDINGS = ("y", "a", "ia", "ae", "us", "um", "ium", "is", "on", "os", "es", "o", "i")
# These make a word of nearly any base that is long enough not to be there by chance.
_PRODUCTIVE = frozenset(
    """-ness -ly -ally -less -ful -like -ship -hood -ward -wards -wise -ed -ing -ish -able -ism -ist -ize -ise
    -ation -ment -ity -fold un- non- over- under- out- anti- semi- counter- mis- self- pseudo- super- inter-
    multi- micro- hyper- ultra- fore- post- after- down- intra- pre- hypo- sub- macro- mini- quasi-""".split()  # noqa: SIM905
)
_NATIVE_PREFIXES = "un over under out up down mis fore be mid self after off a"
_LEARNED_PREFIXES = """
    non re de dis pre post anti inter intra sub super semi co counter en em in im il ir hyper hypo micro
    macro multi poly mono bi tri uni pseudo neo ultra trans extra auto mini mega kilo milli centi deci quasi
    arch mal para pro peri epi meta ex an di tetra pan vice demi hemi step cyber eco e radio retro nano deca
    deka hecto pico femto giga tera supra infra contra
"""
# The parts of speech that a prefix is added to, where not to all.
_PREFIX_BASES = {"in": "anv", "im": "anv", "il": "an", "ir": "an", "re": "vn", "an": "an", "e": "n"}
_VOWELS = "aeiouy"
_SHORTEST_BASE = 2


@dataclass(frozen=True, slots=True)
class Affix:
    written: str  # with its hyphen
    bases: str  # parts of speech
    makes: str  # empty where it keeps its base's
    is_native: bool
    endings: tuple[tuple[str, str], ...] = ()  # of the base, and what is left of each
    is_element: bool = False

    @property
    def is_productive(self) -> bool:
        return self.written in _PRODUCTIVE or (self.is_element and len(self.written) > 4 and not self.makes)


def _suffixes(table: str, *, is_native: bool) -> Iterator[Affix]:
    for row in filter(str.strip, table.replace("\n", "|").split("|")):
        suffix, bases, makes, *changes = row.replace("*", " ".join(_CLASSICAL_ENDINGS)).split()
        endings = tuple((old, new) for old, _, new in (change.partition(":") for change in changes))
        yield Affix(f"-{suffix}", bases, makes, is_native, endings)


SUFFIXES: dict[str, list[Affix]] = {}
for _affix in (*_suffixes(_NATIVE_SUFFIXES, is_native=True), *_suffixes(_LEARNED_SUFFIXES, is_native=False)):
    SUFFIXES.setdefault(_affix.written[1:], []).append(_affix)
PREFIXES = {
    prefix: Affix(f"{prefix}-", _PREFIX_BASES.get(prefix, "nvar"), "", table is _NATIVE_PREFIXES)
    for table in (_NATIVE_PREFIXES, _LEARNED_PREFIXES)
    for prefix in table.split()
}
FIRST_ELEMENTS = {
    form: Affix(f"{form}-", "nva", "", False, is_element=True) for form in _FIRST_ELEMENTS.split()
}
_JOINTS = tuple((end, vowel) for end in ("", "e", *_CLASSICAL_ENDINGS) for vowel in ("o", "i", ""))
PREFIXES = FIRST_ELEMENTS | PREFIXES
LAST_ELEMENTS = _LAST_ELEMENTS.split()
for _form in LAST_ELEMENTS:
    SUFFIXES.setdefault(_form, []).append(Affix(f"-{_form}", "na", "na", False, _JOINTS, is_element=True))
_LONGEST_AFFIX = max(map(len, (*SUFFIXES, *PREFIXES)))


def without_suffix(word: str) -> Iterator[tuple[str, Affix, bool]]:
    """Each spelling that the base could have, and whether the suffix was simply added to it."""
    for cut in range(max(len(word) - _LONGEST_AFFIX, _SHORTEST_BASE), len(word)):
        stem = word[:cut]
        for affix in SUFFIXES.get(word[cut:], ()):
            if stem.endswith("-") and not affix.is_native:
                continue  # *throw-in*
            regular = (
                base
                for base in _regular_bases(stem, word[cut])
                if (base, affix.written) != (f"{stem}e", "-es")
            )
            yield from ((base, affix, True) for base in regular)
            for ending, left in affix.endings:
                if stem.endswith(left) and (len(stem) > 2 or ending == "ie"):
                    yield stem.removesuffix(left) + ending, affix, affix.is_native or ending == "ble"


def without_prefix(word: str) -> Iterator[tuple[str, Affix, bool]]:
    for cut in range(1, min(_LONGEST_AFFIX + 1, len(word) - _SHORTEST_BASE + 1)):
        if affix := PREFIXES.get(word[:cut]):
            yield word[cut:].removeprefix("-"), affix, True


def as_elements(word: str) -> Iterator[tuple[Affix, Affix]]:
    """The ways to spell it with no word at all: *cardio-* and *-logy*."""
    for cut in range(2, len(word) - 2):
        stem = word[:cut]
        spellings = (stem, f"{stem}o") if word[cut] in _VOWELS else (stem,)
        if first := next((FIRST_ELEMENTS[x] for x in spellings if x in FIRST_ELEMENTS), None):
            yield from ((first, last) for last in SUFFIXES.get(word[cut:], ()) if last.is_element)


def _regular_bases(stem: str, following: str) -> Iterator[str]:
    before_vowel = following in _VOWELS
    if not (before_vowel and _would_double(stem)):
        yield stem.removesuffix("-")
    if before_vowel:
        yield f"{stem}e"
        if stem[-1] == stem[-2] or stem.endswith("ck"):
            yield stem[:-1]
    elif stem.endswith("dg"):
        yield f"{stem}e"
    if stem.endswith("i"):
        yield from (f"{stem[:-1]}y", f"{stem[:-1]}ey")


def _would_double(stem: str) -> bool:
    """`mat` gives `matted`, so `mated` is not built on it."""
    vowels = [letter in "aeiou" for letter in stem]
    return sum(vowels) == 1 and vowels[-2] and stem[-1] not in "wxy"


def has_suffix(word: str) -> bool:
    return any(len(affix.written) > 2 or affix.written == "-y" for _, affix, _ in without_suffix(word))
