"""The words of etymologies that printed dictionaries have in common."""

_DOUBT = r"(?:uncertain|unknown|doubtful|obscure|dub(?:ious)?)"
_OF = r"(?: (?:from|fr\.|of|for))"

# Phrases that steer the reading, by what they announce. Case is ignored, and the first that fits is taken.
CUES = {
    "unknown": rf"{_DOUBT} (?:origin|etymol\w*|derivation)"
    rf"|(?:eth?y\w*\.?|origin|der\.|derivation)(?: is)?(?: very| quite)? {_DOUBT}|^{_DOUBT}",
    "imitative": r"imit(?:ative|ation|\.)|onomatop\w*\.?|from (?:the|its) (?:sound|cry|note|noise)|echoic",
    "acronym": r"acronym\w*|acron\.|initial letters|initials of",
    "name": r"named (?:after|for|in honou?r)|(?:proper|personal|trade) name|trademark|its inventor"
    r"|the inventor|from the name of"
    r"|(?:(?:named|called) (?:from|after)(?: an?)?|^after) (?-i:(?=[A-Z]))\w+",
    "clipping": rf"(?:abbrev\w*\.?|abbr\.|contr(?:\.|acted|action)|shorten\w+|short(?:ened)? form|aphetic\w*"
    rf"(?: form)?){_OF}|short for|by shortening|^contraction$",
    "aside": r"(?:influenced|affected) by|influence of|confus\w+ with|not (?:connected|related|akin|from)"
    r"|no connection|(?:so )?(?:called|named)|written also|analogy (?:of|with)|as if|translation of",
    "variant": rf"(?:corrupt\w*\.?|corr\.|variant|var\.|variation|modification|alteration|form"
    r"|spelling|dim\.|diminutive|freq\w*\.?"
    rf"|p\. ?pr?\.|pa\.[pt]\.|imp\.|pl\.|fem\.){_OF}|same (?:word )?as|(?:^|(?<=prob\. )|(?<=perh\. ))for",
    "cognate": r"cf\.?|akin(?: to)?|allied(?: to)?|cog(?:\.|nate)(?: with)?|conn(?:\.|ected) with"
    r"|related(?: to)?|compare|doublet(?: of)?"
    r"|(?:from )?(?:the )?(?:same (?:root|source|origin) as|root of)",
    "see": r"see",
    "source": r"from|fr\.|through",
}

# Words that stand where a form could, and are prose.
FUNCTION_WORDS = frozenset(
    """a above adj also american an and another any as at be because being below both but by dial dim equiv
    etc fem for form forms freq gen his imp in indian is it its lit masc meaning n name neut next note of
    old one or orig origin originally p perh perhaps pl possibly prec preceding pref prefix pret prob
    probably prop properly root same sense so some source stem suff suffix that the their these this to
    under v verb very which with word words""".split()  # noqa: SIM905
)

LANGUAGE_NAMES = {
    "Abenaki": "abe",
    "Afrikaans": "af",
    "Algonquin": "alg",
    "Anglo-Saxon": "ang",
    "Arabic": "ar",
    "Bengali": "bn",
    "Canarese": "kn",
    "Celtic": "cel",
    "Chinese": "zh",
    "Cornish": "kw",
    "Danish": "da",
    "Dutch": "nl",
    "English": "en",
    "French": "fr",
    "Gaelic": "gd",
    "German": "de",
    "Greek": "grc",
    "Hawaiian": "haw",
    "Hebrew": "he",
    "Hindi": "hi",
    "Hungarian": "hu",
    "Icelandic": "non",
    "Irish": "ga",
    "Italian": "it",
    "Japanese": "ja",
    "Javanese": "jv",
    "Latin": "la",
    "Malagasy": "mg",
    "Malay": "ms",
    "Malayalam": "ml",
    "Malayan": "ms",
    "Maori": "mi",
    "Middle English": "enm",
    "Narragansett": "xnt",
    "Norse": "non",
    "Norwegian": "no",
    "Old English": "ang",
    "Old French": "fro",
    "Old Norse": "non",
    "Persian": "fa",
    "Polish": "pl",
    "Portuguese": "pt",
    "Russian": "ru",
    "Sanskrit": "sa",
    "Scandinavian": "gmq",
    "Scotch": "sco",
    "Spanish": "es",
    "Swedish": "sv",
    "Tagalog": "tl",
    "Tahitian": "ty",
    "Tamil": "ta",
    "Telugu": "te",
    "Teutonic": "gem",
    "Tibetan": "bo",
    "Turkish": "tr",
    "Welsh": "cy",
    "Yiddish": "yi",
}
