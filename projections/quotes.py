"""Which part of an ability's text a line is about. The log names whole abilities, and a replay has no compiler."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from domain.events.slots import Wording
from domain.events.values import Clause

_MODE = re.compile(r"(?:•|\+ \{.*?\} —|(?:\{P\})+ —) (.+)")
_QUOTATION = re.compile(r'"[^"]*"')
_SENTENCE = re.compile(r"\S.*?(?:\.(?= |$)|$)")
_HEADING = re.compile(r"^(?:• |\+ )?(?:[^.]+ — )?(?:[^.:]+: )?")
"""A bullet, an ability word or a chapter, and a cost."""
_OWN_CONDITION = re.compile(r"^(?:[^.:\n]+ — )?(?:When|Whenever|At) [^.\n]+?, (?!or |and )")
_LEADS = re.compile(r"(?:^|, )(?:then |and )?((?:when|whenever|at the beginning of|at [\w' ]*end of combat)\b)", re.I)
_TRAILS = re.compile(r"\bat (?:the beginning of|end of combat|the end of)\b|\bwhen\b")
_DEPENDS = ("If you", "If ~", "Otherwise", "You may choose new")
_LIMITS = ("Activate ", "This ability ", "Do this only", "Spend only")
_KEYWORDS = {
    "earthbend": "When that land dies or is exiled, return it to the battlefield tapped.",  # CR 701.66a
    "encore": "Sacrifice the tokens at the beginning of the next end step.",  # CR 702.141a
    "myriad": "Exile the tokens at end of combat.",  # CR 702.116a
}


def modes_of(abilities: Iterable[str], chosen: Sequence[int]) -> list[str]:
    """Where a mode can be chosen again, the numbers go on past the last."""
    modes = [found[1] for text in abilities for line in text.splitlines() if (found := _MODE.fullmatch(line))]
    return [modes[mode % len(modes)] for mode in chosen] if modes else []


def without_modes(text: str) -> str:
    return " ".join(line for line in text.splitlines() if not _MODE.fullmatch(line)).removesuffix("—").rstrip()


def delayed_part(text: str, clause: Wording) -> str:
    """What a delayed or reflexive trigger says, of the text that made it. All of the text if that cannot be told."""
    named = clause.lower() if isinstance(clause, str) else ""
    if keyword := _KEYWORDS.get(named.partition(" ")[0]):
        return keyword
    paragraphs = [_sentences(_HEADING.sub("", each)) for each in _OWN_CONDITION.sub("", text).splitlines()]
    parts = [part for each in paragraphs for place in range(len(each)) if (part := _delayed(*each[place:]))]
    # A restatement's words may not be in the text.
    if parts:
        quoted = next((part for part in parts if named.startswith(part[:30].lower())), parts[0])
        return quoted[0].upper() + quoted[1:]
    return next((words for keyword, words in _KEYWORDS.items() if keyword in text.lower()), text)


def lasting_part(clause: Clause) -> str:
    """What is in force: a delayed trigger's own words, or all of the text that began a continuous effect."""
    if not isinstance(clause.words, str):
        return clause.text
    part, named = delayed_part(clause.text, clause.words), clause.words.lower()
    # A clause goes unnamed only if its text has no other.
    is_delayed = not named or named.partition(" ")[0] in _KEYWORDS or named.startswith(part[:30].lower())
    return part if is_delayed else clause.text


def _sentences(paragraph: str) -> list[str]:
    return [paragraph[slice(*found.span())] for found in _SENTENCE.finditer(_unquoted(paragraph))]


def _unquoted(text: str) -> str:
    """As long as it was, but with nothing to read in its quotations. One that ends a sentence still does."""
    return _QUOTATION.sub(lambda found: "_" * (len(found[0]) - 1) + "._"[found[0][-2] != "."], text)


def _delayed(sentence: str, *later: str) -> str:
    """Empty unless that sentence makes a delayed trigger."""
    if lead := _LEADS.search(_unquoted(sentence)):
        return " ".join([sentence[lead.start(1) :], *takewhile(lambda each: not each.startswith(_LIMITS), later)])
    if _TRAILS.search(_unquoted(sentence)):
        return " ".join([sentence, *takewhile(lambda each: each.startswith(_DEPENDS), later)])
    return ""
