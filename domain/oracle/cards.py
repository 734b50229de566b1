"""Compiles whole cards. A card is supported only if every word of every face is understood and carried out."""

import re
from collections.abc import Iterable, Iterator

from domain.abilities.casting_abilities import AlternativeCost
from domain.abilities.changes import SetSize
from domain.abilities.kinds import BATTLEFIELD, Ability, Enchant, Named, Spell, Static
from domain.abilities.needs import Link, Needs
from domain.abilities.subtypes import land_abilities
from domain.cards.deck_cards import MELDS_INTO
from domain.cards.facts import CardFacts, FaceFacts
from domain.events.facts import Relation
from domain.events.terms import CardType
from domain.events.values import Card, Characteristics
from domain.mechanics.players_choices import EntersInShape
from domain.oracle.frames import assembled, framed
from domain.oracle.grammar.numbers import is_mana_cost
from domain.oracle.reader import Unsupported, read
from domain.oracle.restatements import restated
from domain.oracle.validation import Refused, validate
from domain.oracle.validation.faces import provided
from domain.oracle.validation.quoted import granted_lines
from domain.oracle.wording import lines_of

__all__ = ["Unsupported"]

ONE_FACE = ("normal", "saga", "class", "case", "leveler", "prototype", "meld", "mutate")
TWO_FACES = ("split", "aftermath", "adventure", "transform", "modal_dfc", "flip", "prepare", "meld")
SUPERTYPES = ("Basic", "Legendary", "Snow", "World")
SUBTYPES_WITH_RULES = ("Attraction", "Contraption")
"""Those whose rules are not carried out."""


def pin(facts: CardFacts) -> Card:
    """The card as a game records it. Raises Unsupported."""
    faces = tuple(_face(face, position, _from_front(facts, position)) for position, face in enumerate(facts.faces))
    texts = tuple(face.text for face in facts.faces)
    return assembled(Card(facts.name, faces, texts, layout_of(facts, faces), facts.color_identity))


def layout_of(facts: CardFacts, faces: tuple[Characteristics, ...]) -> str:
    layout = "adventure" if len(faces) == 2 and "Omen" in faces[1].subtypes else facts.layout
    if layout not in {1: ONE_FACE, 2: TWO_FACES}.get(len(faces), ()):
        raise Unsupported(f"the {facts.layout} layout with {len(faces)} of its faces", facts.name)
    if len(faces) == 1 and MELDS_INTO in facts.faces[0].text:
        raise Unsupported("what it melds into, which the card data lacks", facts.name)
    return layout


def explain(card: Card) -> list[tuple[str, object]]:
    """Each ability's text, with how it was understood."""
    return [(line, ability) for face in card.faces for line in face.abilities for ability in read(line)]


def restatements_in(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Those of these lines, and of the ones that they grant, which are read in other words; each with those words."""
    for line in lines:
        if (said := restated(line)) != line:
            yield line, said
        yield from restatements_in(granted for ability in read(line) for granted in granted_lines(ability))


def types_of(facts: FaceFacts) -> tuple[tuple[str, ...], tuple[CardType, ...], tuple[str, ...], bool]:
    """Supertypes, types and subtypes, and whether the rules of the whole type line are carried out."""
    words, _, after = facts.type_line.replace("Tribal", "Kindred").partition("—")
    subtypes = tuple(re.findall(r"Time Lord|\S+", after.replace("’", "'")))
    supertypes = tuple(word for word in words.split() if word in SUPERTYPES)
    types = tuple(CardType(word) for word in words.split() if word in tuple(CardType))
    known = len(supertypes) + len(types) == len(words.split()) and set(subtypes).isdisjoint(SUBTYPES_WITH_RULES)
    return supertypes, types, subtypes, known and bool(types)


def lines_of_face(facts: FaceFacts, position: int) -> list[str]:
    _, types, subtypes, _ = types_of(facts)
    lines = framed(_with_tables(lines_of(facts)), facts, subtypes, position)
    return _joined(lines) if CardType.INSTANT in types or CardType.SORCERY in types else lines


def _from_front(facts: CardFacts, position: int) -> Needs:
    """A permanent that transforms is the same object, so its back face can find what its front face exiled."""
    if not position or facts.layout != "transform":
        return ()
    front = (ability for line in lines_of_face(facts.faces[0], 0) for ability in read(line))
    return tuple(
        {link for ability in front for node in ability.walk() for link in node.links} & {Link(Relation.EXILED)}
    )


def _face(facts: FaceFacts, position: int, given: Needs) -> Characteristics:
    supertypes, types, subtypes, known = types_of(facts)
    is_spell = CardType.INSTANT in types or CardType.SORCERY in types
    lines = lines_of_face(facts, position)
    abilities = [(line, ability) for line in lines for ability in read(line)]
    if "[By hand" in facts.text:  # Only `pin_assisted` may mark a line.
        raise Unsupported(facts.text, facts.text)
    if not known:
        raise Unsupported(facts.type_line, facts.type_line)
    if not is_mana_cost(facts.mana_cost):
        raise Unsupported(facts.mana_cost, facts.mana_cost)
    check_face(facts, abilities, is_spell, "Aura" in subtypes, given)
    defined = any(
        isinstance(ability, Static) and ability.contains((SetSize, EntersInShape)) for _, ability in abilities
    )
    size = (None, None) if "Station" in lines else (facts.power, facts.toughness)  # CR 721.2c
    loyalty = "0" if facts.loyalty == "X" else facts.loyalty
    numbers = (printed_number(value, defined) for value in (*size, loyalty, facts.defense))
    lines += [line for line in land_abilities(subtypes) if line not in lines]
    return Characteristics(
        facts.name, facts.mana_cost, facts.colors, supertypes, types, subtypes, False, tuple(lines), *numbers
    )


def _with_tables(paragraphs: list[str]) -> list[str]:
    """A die's results and a spree's modes belong to the paragraph before them."""
    text = re.sub(r"(?m)^(\d+)-(\d+ \| )", r"\1—\2", "\n".join(paragraphs))
    return re.split(r"\n(?!•|\d+(?:—\d+)? \| |\d(?: or \d)? — |\+ \{)", text) if paragraphs else []


def _joined(paragraphs: list[str]) -> list[str]:
    """An instant's or sorcery's instructions are one ability, since a paragraph may refer to an earlier one."""
    lines: list[str] = []
    instructions = None
    for line in paragraphs:
        if _stands_alone(line):
            lines.append(line)
        elif instructions is None:
            instructions = len(lines)
            lines.append(line)
        else:
            lines[instructions] += "\n" + line
    return lines


def _stands_alone(line: str) -> bool:
    try:
        return not isinstance(read(line)[0], Spell)
    except Unsupported:
        return False


def check_face(
    facts: FaceFacts, abilities: list[tuple[str, Ability]], is_spell: bool, is_aura: bool, given: Needs = ()
) -> None:
    """What each line assumes of the rest of the card."""
    card = {*provided(facts.mana_cost, abilities), *given}
    for line, ability in abilities:
        only_on_battlefield = not isinstance(ability, Named) and any(
            zones == BATTLEFIELD for zones, _ in ability.watches()
        )
        if (isinstance(ability, Spell) and not is_spell) or (is_spell and only_on_battlefield):
            raise Unsupported(line, line)
        try:
            validate(ability, card)
        except Refused as refusal:
            raise Unsupported(line, line, str(refusal)) from None
        if isinstance(ability, AlternativeCost):
            for _, spell in abilities:
                if isinstance(spell, Spell):
                    read(ability.reworded(spell.text, restated))
    # An Aura spell is aimed by one line, so two different enchant abilities could not both apply (CR 702.5c).
    if len({ability.what for _, ability in abilities if isinstance(ability, Enchant)}) != is_aura:
        raise Unsupported(facts.type_line, facts.type_line)


def printed_number(printed: str | None, defined: bool) -> int | None:
    """Without its ability, as in a graveyard that takes abilities away, `*` is 0 (CR 208.2a)."""
    if printed is None:
        return None
    plain = re.sub(r"[+-]?\*\+?", "", printed) or "0" if defined else printed
    if not re.fullmatch(r"-?\d{1,5}", plain):
        raise Unsupported(f"the printed value {printed}", printed)
    return int(plain)
