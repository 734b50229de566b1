"""Card names as people and programs write them."""

import re
import unicodedata

FACE_SEPARATOR = " // "

_SPELLINGS = str.maketrans(
    {"æ": "ae", "®": "", "™": ""}
    | dict.fromkeys("\u2018\u2019\u02bc\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
    | {"\ua789": ":"}
)
_ACCENTS_AND_INVISIBLES = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff]")
_SLASHES = re.compile(" ?/+ ?")


def name_key(name: str) -> str:
    """What two spellings of one name share. Commas and spaces count: Lava Axe and "Lava, Axe" are different cards."""
    plain = _ACCENTS_AND_INVISIBLES.sub("", unicodedata.normalize("NFKD", name.casefold().translate(_SPELLINGS)))
    return _SLASHES.sub("/", " ".join(plain.split()))
