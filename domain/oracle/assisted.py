"""Pins cards that are not fully understood, with the rest marked as played by hand. None of them is supported."""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from domain.abilities.kinds import Activated, Enchant, Named
from domain.abilities.subtypes import land_abilities
from domain.cards.facts import CardFacts, FaceFacts
from domain.events.terms import CardType
from domain.events.values import Card, Characteristics, Manual, split_manual
from domain.oracle.by_hand import is_instruction, read_head
from domain.oracle.cards import check_face, layout_of, lines_of_face, pin, printed_number, types_of
from domain.oracle.frames import assembled
from domain.oracle.grammar.numbers import is_mana_cost
from domain.oracle.reader import LONGEST_LINE, Unsupported, attempt
from domain.oracle.wording import lines_of

_SPELLS = frozenset({CardType.INSTANT, CardType.SORCERY})
_HEAD_ENDS = re.compile(r": |, | — ")
_GOES_ON_LISTING = re.compile(r"(and|or|and/or) |[\w'-]+( [\w'-]+)?, ")
_NOT_FROM_HERE = re.compile(
    r"~ (from|is in) (your|a) (graveyard|hand)|~ (from|is in) (exile|the command zone)|~ is (exiled|suspended)"
)
_ENTERING = re.compile(r"\bAs ~ enters\b|~ enters? (tapped|with|as|prepared)\b|~ escapes with")


def pin_assisted(facts: CardFacts) -> Card:
    """The same as `pin` for a supported card. Raises Unsupported for what no deck can hold, such as a plane."""
    with suppress(Unsupported):
        return pin(facts)
    faces = tuple(assisted_face(face, position) for position, face in enumerate(facts.faces))
    if not faces[0].types:
        raise Unsupported(facts.faces[0].type_line, facts.faces[0].type_line)
    texts = tuple(face.text for face in facts.faces)
    try:
        layout = layout_of(facts, faces)
    except Unsupported:
        others = [f"{face.name} {face.mana_cost}, {face.type_line}: {' '.join(lines_of(face))}" for face in facts.faces]
        notes = others[1:] or [f"Its {facts.layout} layout."] * (not any(map(split_manual, faces[0].abilities)))
        front = replace(faces[0], abilities=(*faces[0].abilities, *map(_unread, notes)))
        layout, faces, texts = "normal", (front,), texts[:1]
    return assembled(Card(facts.name, faces, texts, layout, facts.color_identity))


def assisted_face(facts: FaceFacts, position: int = 0) -> Characteristics:
    """Whatever is not understood, of its text or its frame, becomes a by-hand line."""
    supertypes, types, subtypes, known = types_of(facts)
    is_spell = not _SPELLS.isdisjoint(types)
    lines = [part for line in lines_of_face(facts, position) for part in _parts(line, is_spell)]
    marked = [line if attempt(line) else _marked(line, is_spell) for line in lines]
    if "Aura" in subtypes and not any(isinstance(each, Enchant) for line in marked for each in attempt(line)):
        marked.insert(
            0, "Enchant player" if re.search(r"Enchant (player|opponent)", facts.text) else "Enchant permanent"
        )
    while (culprit := _culprit(facts, marked, is_spell, "Aura" in subtypes)) is not None:
        marked[culprit] = _all_by_hand(marked[culprit], is_spell)
    cost = facts.mana_cost if is_mana_cost(facts.mana_cost) else ""
    marked += [_unread(f"Its mana cost is {facts.mana_cost}.")] * (cost != facts.mana_cost)
    marked += [_unread(f"Its type line is {facts.type_line}.")] * (not known)
    size = (None, None) if "Station" in lines else (facts.power, facts.toughness)
    printed = (*size, facts.loyalty, facts.defense)
    numbers = [_number(value) for value in printed]
    if not any(map(split_manual, marked)) and any(value and not value.lstrip("-").isdigit() for value in printed):
        marked += [_unread(f"Its printed numbers are {'/'.join(filter(None, printed))}.")]
    if not is_spell:
        marked = list(_with_entering(marked, would_die=0 in numbers[1:]))
    abilities = (*marked, *(line for line in land_abilities(subtypes) if line not in marked))
    power, toughness, loyalty, defense = numbers
    return Characteristics(
        facts.name,
        cost,
        facts.colors,
        supertypes,
        types,
        subtypes,
        False,
        abilities,
        power,
        toughness,
        loyalty,
        defense,
    )


def _parts(line: str, is_spell: bool) -> Iterator[str]:
    """One unknown keyword must not cost a card the known ones beside it, nor be taken for a spell's instructions."""
    if attempt(line):
        yield line
    elif is_spell and "\n" in line:
        paragraphs = line.split("\n")
        keywords = [each for each in paragraphs if _is_keyword(each)]
        yield from keywords
        yield from filter(None, ["\n".join(each for each in paragraphs if each not in keywords)])
    elif _is_keyword(line) and any(attempt(part) for part in re.split("[,;] ", line)[:1] + line.split(", ")[-1:]):
        yield from (part[0].upper() + part[1:] for part in re.split("[,;] (?!and |from )", line) if part)
    else:
        yield line


def _is_keyword(line: str) -> bool:
    return not re.search(r'[.:"]|—$|^•', line) or bool(re.match(r"[A-Z][\w ]+\w—\S", line))


def _marked(line: str, is_spell: bool) -> str:
    """With the mark as late as it can stand: after the cost or the trigger, if that much is understood."""
    first_sentence = re.split(r'[."\n]', line)[0]
    for end in reversed([found.end() for found in _HEAD_ENDS.finditer(first_sentence + " ")]):
        head, rest = line[:end], line[end:]
        if is_spell or not rest or _NOT_FROM_HERE.search(rest) or len(line) > LONGEST_LINE // 2:
            break
        ability = None if head.endswith(", ") and _GOES_ON_LISTING.match(rest) else read_head(head, rest, attempt)
        # A mana ability must not use the stack (CR 605.3b).
        if ability and not (isinstance(ability, Activated) and not ability.loyalty and re.search(r"\b[Aa]dd ", rest)):
            return f"{head}{Manual.ANY_TIME}{rest}"
    return _all_by_hand(line, is_spell)


def _all_by_hand(line: str, is_spell: bool) -> str:
    if parts := split_manual(line):
        return _unread(parts[0] + parts[2]) if parts[0] else line
    instructs = is_instruction(line, attempt) if attempt(line) else not _is_keyword(line)
    return _unread(line, Manual.AS_IT_RESOLVES if is_spell and instructs else Manual.ANY_TIME)


def _unread(text: str, mark: Manual = Manual.ANY_TIME) -> str:
    return f"{mark}{text}"[:LONGEST_LINE]


def _culprit(facts: FaceFacts, lines: list[str], is_spell: bool, is_aura: bool) -> int | None:
    """An understood line that makes no sense without one that is not."""
    understood = [(line, ability) for line in lines if not split_manual(line) for ability in attempt(line)]
    try:
        check_face(facts, understood, is_spell, is_aura)
    except Unsupported as unsupported:
        suspects = [line for line, _ in understood]
        return lines.index(unsupported.line if unsupported.line in suspects else suspects[0]) if suspects else None
    return None


def _number(printed: str | None) -> int | None:
    try:
        return printed_number(printed, defined=True)
    except Unsupported:
        return 0


def _with_entering(lines: list[str], *, would_die: bool) -> Iterator[str]:
    """The controller gets their turn before a permanent that they have yet to give a size is put into the graveyard."""
    would_die &= not any(_ENTERING.search(line) for line in lines)
    for line in lines:
        if line.startswith(Manual.ANY_TIME) and (would_die or _ENTERING.search(line)):
            line, would_die = _unread(line.removeprefix(Manual.ANY_TIME), Manual.AS_IT_ENTERS), False
        yield line


def wholly_by_hand(card: Card) -> Card:
    """Line for line, with nothing left to the engine but plain keywords, what an Aura enchants and basic land types."""

    def handed(face: Characteristics) -> Characteristics:
        is_spell, intrinsic = not _SPELLS.isdisjoint(face.types), land_abilities(face.subtypes)
        lines = [
            line if line in intrinsic or _is_plain(line) else _all_by_hand(line, is_spell) for line in face.abilities
        ]
        would_die = 0 in (face.toughness, face.loyalty)
        return replace(face, abilities=tuple(lines if is_spell else _with_entering(lines, would_die=would_die)))

    return replace(card, faces=tuple(map(handed, card.faces)), forms=tuple(map(handed, card.forms)))


def _is_plain(line: str) -> bool:
    abilities = attempt(line)
    return bool(abilities) and all(isinstance(ability, Named | Enchant) for ability in abilities)
