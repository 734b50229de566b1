"""What each keyword of a search means, as a condition on the index. The meanings are Scryfall's."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from domain.cards.formats import DeckFormat
from domain.cards.names import name_key
from domain.events.terms import COLOR_NAMES, COLORS, MANA_TYPES
from server.cards.search.columns import TRAITS, Vocabulary, color_bits, cost_parts, in_order
from server.cards.search.query import BadSearch
from server.cards.search.syntax import EXACT_NAME, All, Either, Not, Term, Tree, required


class Condition(NamedTuple):
    """On a row of `cards`. What a user typed is only ever among the values."""

    sql: str
    values: tuple[str | float, ...] = ()


_GROUPS = """
azorius WU, dimir UB, rakdos BR, gruul RG, selesnya GW, orzhov WB, izzet UR, golgari BG, boros RW, simic GU,
silverquill WB, prismari UR, witherbloom BG, lorehold RW, quandrix GU,
bant GWU, esper WUB, grixis UBR, jund BRG, naya RGW, abzan WBG, jeskai URW, sultai BGU, mardu RWB, temur GUR,
chaos UBRG, aggression BRGW, altruism RGWU, growth GWUB, artifice WUBR
"""
_COLOR_WORDS = dict(map(str.split, _GROUPS.split(","))) | {name: color for color, name in COLOR_NAMES.items()}
_SIZES = {"pow": "power", "power": "power", "tou": "toughness", "toughness": "toughness"}
_SIZES |= {"loy": "loyalty", "loyalty": "loyalty"}
_NUMBERS = _SIZES | dict.fromkeys(("mv", "cmc", "manavalue"), "mana_value")
_SET_COMPARISONS = {
    "=": "{0} = {1}",
    "!=": "{0} != {1}",
    ">=": "{0} & {1} = {1}",
    ">": "{0} & {1} = {1} AND {0} != {1}",
    "<=": "{0} | {1} = {1}",
    "<": "{0} | {1} = {1} AND {0} != {1}",
}
_FORMAT_NAMES = {
    name: format.definition.legality for format in DeckFormat for name in (format, *format.definition.aliases)
}
"""The card data's names for them. It also has formats that are not played here."""
_OF_PRINTINGS = re.compile("r|rarity|s|set|e|edition|a|artist|ft|flavor|year|cn|number|usd|eur|tix|game|lang")
_TEXT_KEYWORDS = frozenset({"", "name", "o", "oracle", "fo", "fulloracle"})


def condition(tree: Tree, words: Vocabulary) -> Condition:
    match tree:
        case Not(part):
            sql, values = condition(part, words)
            return Condition(f"NOT ({sql})", values)
        case All(parts):
            return every([condition(part, words) for part in parts])
        case Either(parts):
            return _joined("OR", [condition(part, words) for part in parts])
    if meaning := _KEYWORDS.get(tree.keyword):
        if tree.keyword and not tree.value.strip():
            raise BadSearch(f"“{_written(tree)}” needs a value, with no space before it")
        return meaning(tree, words)
    if tree.operator == ":" and not tree.value:  # As in "Circle of Protection: Red".
        return _plain(Term(f"{tree.keyword}:"), words)
    if _OF_PRINTINGS.fullmatch(tree.keyword):
        raise _not_understood(tree, "the card data has no sets, rarities, prices or other facts of printings")
    raise _not_understood(tree, "the keywords are t, o, fo, c, id, m, mv, pow, tou, loy, f, is, produces and name")


def every(conditions: Sequence[Condition]) -> Condition:
    return _joined("AND", conditions) if conditions else Condition("1")


def required_texts(tree: Tree) -> list[str]:
    """Each is in the name, type line or text of every card found."""
    terms = (term for term in required(tree) if term.keyword in _TEXT_KEYWORDS)
    # Leaving out a reminder can bring words together.
    return [word for term in terms for word in name_key(term.value).replace("~", " ").split()]


def _joined(word: str, conditions: Sequence[Condition]) -> Condition:
    sql = f" {word} ".join(f"({each.sql})" for each in conditions)
    return Condition(sql, tuple(value for each in conditions for value in each.values))


def _written(term: Term) -> str:
    return f"{term.keyword}{term.operator}{term.value[:40]}"


def _not_understood(term: Term, reason: str) -> BadSearch:
    return BadSearch(f"“{_written(term)}” is not understood: {reason}")


def _text(term: Term) -> str:
    if term.operator not in ":=":
        raise _not_understood(term, f"write {term.keyword}: or -{term.keyword}:, as it has no more or less")
    return name_key(term.value)


def _operator(term: Term, usual: str = "=") -> str:
    return usual if term.operator == ":" else term.operator


def _on_a_face(sql: str, *values: str | float) -> Condition:
    return Condition(f"id IN (SELECT card FROM faces WHERE {sql})", values)


def _plain(term: Term, _: Vocabulary) -> Condition:
    return Condition("instr(name, ?) OR instr(types, ?) OR instr(text, ?)", (_text(term),) * 3)


def _name(term: Term, _: Vocabulary) -> Condition:
    return Condition("instr(name, ?)", (_text(term),))


def _exact_name(term: Term, _: Vocabulary) -> Condition:
    """Of the card, or of one of its faces."""
    return Condition("instr('/' || name || '/', ?)", (f"/{_text(term)}/",))


def _oracle(column: str, term: Term, _: Vocabulary) -> Condition:
    text = _text(term)
    if "~" in text:
        return Condition("instr(coalesce(nameless, ''), ?)", (text,))
    return Condition(f"instr(coalesce({column}, text), ?)", (text,))


def _type(term: Term, words: Vocabulary) -> Condition:
    """Part of a word will do, unless it is a type itself: a Pirate is no Rat."""
    parts = _text(term).split()
    return every([Condition("instr(types, ?)", (f" {part} " if part in words.types else part,)) for part in parts])


def _color_comparison(column: str, usual: str, term: Term, letters: str = COLORS) -> str:
    value = term.value.lower()
    count = " + ".join(f"({column} >> {bit} & 1)" for bit in range(len(letters)))
    if re.fullmatch("[0-9]", value):
        return f"{count} {_operator(term)} {value}"
    if value in ("m", "multi", "multicolor", "multicolored"):
        return f"{count} {'<' if term.operator in ('!=', '<') else '>='} 2"
    named = _COLOR_WORDS.get(value, value.upper())
    if named == "C" and "C" not in letters:
        return _SET_COMPARISONS[_operator(term)].format(column, 0)
    if not set(named) <= set(letters):
        raise _not_understood(term, "give letters of WUBRG, a name such as red or esper, c, m or a number")
    return _SET_COMPARISONS[_operator(term, usual)].format(column, color_bits(named))


def _color(term: Term, _: Vocabulary) -> Condition:
    return _on_a_face(_color_comparison("colors", ">=", term))


def _identity(term: Term, _: Vocabulary) -> Condition:
    return Condition(_color_comparison("identity", "<=", term))


def _produces(term: Term, _: Vocabulary) -> Condition:
    return Condition(_color_comparison("makes", ">=", term, MANA_TYPES))


def _number(term: Term, _: Vocabulary) -> Condition:
    column, value, operator = _NUMBERS[term.keyword], term.value.lower(), _operator(term)
    if value in _NUMBERS:
        return _on_a_face(f"{column} {operator} {_NUMBERS[value]}")
    if value in ("even", "odd") and operator == "=":
        return _on_a_face(f"abs({column}) % 2 = ?", int(value == "odd"))
    if not re.fullmatch(r"-?([0-9]+\.?[0-9]*|\.[0-9]+)", value):
        raise _not_understood(term, f"give a number, as in {term.keyword}>=3")
    return _on_a_face(f"{column} {operator} ?", float(value))


def _mana(term: Term, _: Vocabulary) -> Condition:
    symbols = re.findall(r"\{[0-9WUBRGCXYZSP/]{1,7}\}|[0-9]{1,7}|[WUBRGCXYZS]", term.value.upper())
    if "".join(symbols) != term.value.upper():
        raise _not_understood(term, "give mana symbols, as in m:2WW or m:{R/G}")
    generic, others = cost_parts("".join(f"{{{symbol.strip('{}')}}}" for symbol in symbols))
    same = Condition("generic = ? AND symbols = ?", (generic, in_order(others)))
    other = Condition(f"NOT ({same.sql})", same.values)
    held = [Condition("instr(symbols, ?)", (symbol * count,)) for symbol, count in others.items()]
    at_least = [Condition("generic >= ?", (generic,)), *held]
    counts = [Condition("NOT instr(symbols, ?)", (symbol * (count + 1),)) for symbol, count in others.items()]
    # It has no other symbol if those that were asked for take up its whole length.
    taken = "".join(" - length(symbols) + length(replace(symbols, ?, ''))" for _ in others)
    at_most = [Condition(f"generic <= ? AND length(symbols){taken} = 0", (generic, *others)), *counts]
    parts = {"=": [same], "!=": [other], ">=": at_least, ">": [*at_least, other], "<=": at_most, "<": [*at_most, other]}
    sql, values = every(parts[_operator(term, ">=")])
    return _on_a_face(sql, *values)


def _format(column: str, term: Term, words: Vocabulary) -> Condition:
    name = _FORMAT_NAMES.get(_text(term), _text(term))
    if name is None:
        return Condition(str(int(column == "legal")))
    if name not in words.formats:
        raise _not_understood(term, f"the formats are {', '.join(sorted(words.formats))}")
    return Condition(f"{column} >> ? & 1", (words.formats.index(name),))


def _trait(term: Term, _: Vocabulary) -> Condition:
    if (name := _text(term)) not in TRAITS:
        raise _not_understood(term, f"a card can be {', '.join(TRAITS)}")
    return Condition("traits >> ? & 1 = ?", (list(TRAITS).index(name), int(term.keyword == "is")))


_KEYWORDS: dict[str, Callable[[Term, Vocabulary], Condition]] = {
    "": _plain,
    EXACT_NAME: _exact_name,
    "name": _name,
    **dict.fromkeys(("t", "type"), _type),
    **dict.fromkeys(("o", "oracle"), partial(_oracle, "without_reminders")),
    **dict.fromkeys(("fo", "fulloracle"), partial(_oracle, "text")),
    **dict.fromkeys(("c", "color", "colors", "colour"), _color),
    **dict.fromkeys(("id", "identity", "ci", "commander"), _identity),
    "produces": _produces,
    **dict.fromkeys(_NUMBERS, _number),
    **dict.fromkeys(("m", "mana"), _mana),
    **dict.fromkeys(("f", "format", "legal"), partial(_format, "legal")),
    "banned": partial(_format, "banned"),
    "restricted": partial(_format, "restricted"),
    **dict.fromkeys(("is", "not"), _trait),
}
