"""What a format asks of a deck."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from domain.cards.commanders import can_lead, is_signature_spell, leaders_and_spells, type_words
from domain.cards.facts import CardFacts
from domain.cards.formats import Commanders, Deck, DeckCard, DeckFormat, Legality, Restriction
from domain.cards.house_rules import NO_HOUSE_RULES, DeckRule, HouseRules
from domain.state.signature_spells import fits, paired

_OPENING_HAND = 7
_MOST_COMMANDERS = 2  # CR 702.124g


def deck_problems(
    deck: Deck, cards: Mapping[str, DeckCard], format: DeckFormat, house: HouseRules = NO_HOUSE_RULES
) -> list[str]:
    """Why the deck may not be played. A name missing from `cards` counts only towards the deck's size."""
    problems = list(size_problems(deck, format, house))
    if rules := format.definition.commanders:
        problems += _commander_problems(deck, {name: card.facts for name, card in cards.items()}, rules, house)
    elif deck.commanders and format.definition.legality:
        problems.append(f"the list names a commander, which {format.title()} does not have")
    illegal = legality_faults(deck, cards, format, house)
    for name, count in _played(deck, format).items():
        if name in cards:
            problems += filter(
                None, [illegal.get(name) or _copies_fault(name, cards[name].facts, count, format, house)]
            )
    return problems


def legality_faults(deck: Deck, cards: Mapping[str, DeckCard], format: DeckFormat, house: HouseRules) -> dict[str, str]:
    """By name, what the card data has against the deck's cards."""
    rules, faults = format.definition.commanders, {}
    for name, count in _played(deck, format).items():
        if (card := cards.get(name)) is None:
            continue
        leads = rules is not None and name in deck.commanders and not is_signature_spell(card.facts, rules)
        if fault := _legality_fault(name, card, count, format, house, leads=leads):
            faults[name] = fault
    return faults


def _played(deck: Deck, format: DeckFormat) -> Counter[str]:
    """CR 903.5e: with commanders a sideboard is no part of the game. A companion is (CR 903.11a)."""
    if format.has_commanders:
        return Counter(deck.commanders + deck.main + deck.companions)
    return Counter(deck.main + deck.sideboard)


def size_limits(format: DeckFormat, house: HouseRules = NO_HOUSE_RULES) -> tuple[int, int | None]:
    """The least size of a deck, and the greatest of its sideboard."""
    own = format.definition
    return (_OPENING_HAND, None) if DeckRule.SIZE in house.waived else (own.least, own.sideboard)


def size_problems(deck: Deck, format: DeckFormat, house: HouseRules = NO_HOUSE_RULES) -> Iterator[str]:
    """They are all that moving cards between deck and sideboard can bring about (CR 100.4)."""
    (least, sideboard), most = size_limits(format, house), format.definition.most
    size, has = len(deck.main), f"the main deck has {len(deck.main)} cards"
    if DeckRule.SIZE in house.waived:
        most = None
    elif format.has_commanders:
        size += len(deck.commanders)
        has = f"the deck has {size} cards with its commanders"
    if size < least or size > (most or size):
        bound = f"exactly {least}" if most == least else f"at least {least}" if size < least else f"at most {most}"
        yield f"{has} and needs {bound}"
    if sideboard is not None and len(deck.sideboard) > sideboard:
        yield f"the sideboard has {len(deck.sideboard)} cards and may have at most {sideboard}"


def _legality_fault(
    name: str, card: DeckCard, count: int, format: DeckFormat, house: HouseRules, *, leads: bool
) -> str | None:
    """What the card data has against so many copies. `leads` says that the card is a commander."""
    own, title = format.definition, format.title()
    if own.legality is None or card.legality in (Legality.LEGAL, None) or house.allows(card.facts):
        return None
    restriction = own.restricted if card.legality is Legality.RESTRICTED else None
    if card.legality is Legality.NOT_LEGAL or restriction is Restriction.ONLY_COMMANDER:
        if DeckRule.CARD_POOL in house.waived or (leads and own.commanders and own.commanders.rarity):
            return None
        return f"{name} is legal in {title} only as a commander" if restriction else f"{name} is not legal in {title}"
    if DeckRule.BANS in house.waived:
        return None
    if restriction is Restriction.NOT_COMMANDER:
        return f"{name} is banned as a commander in {title}" if leads else None
    if restriction is Restriction.ONE_COPY:
        return f"{name} is restricted to one copy in {title}, and the deck has {count}" if count > 1 else None
    return f"{name} is banned in {title}"


def unconfirmed_rarities(deck: Deck, cards: Mapping[str, DeckCard], format: DeckFormat) -> Iterator[str]:
    """Card data has no list of the rarities that a card has had. Some marks a commander as restricted instead."""
    rarity = format.definition.commanders.rarity if format.definition.commanders else ""
    for name in deck.commanders if rarity else ():
        if name in cards and cards[name].legality is not Legality.RESTRICTED:
            yield f"the card data does not say whether {name} was printed at {rarity}, which is left to the players"


def _copies_fault(name: str, card: CardFacts, count: int, format: DeckFormat, house: HouseRules) -> str | None:
    if (usual := format.definition.copies) is None or DeckRule.COPIES in house.waived:
        return None
    if (limit := copy_limit(card, usual)) is not None and count > limit:
        return f"the deck has {count} copies of {name} and may have at most {limit}"
    return None


_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_OWN_LIMIT = re.compile(rf"A deck can have (?:any number of|(?:up to|only) ({'|'.join(_NUMBERS)})) cards? named")


def copy_limit(card: CardFacts, usual: int) -> int | None:
    if "Basic" in type_words(card):
        return None
    if own := _OWN_LIMIT.search(card.faces[0].text):  # CR 113.6n
        return _NUMBERS.index(own[1]) + 1 if own[1] else None
    return usual


def _commander_problems(
    deck: Deck, cards: Mapping[str, CardFacts], rules: Commanders, house: HouseRules
) -> Iterator[str]:
    if any(name not in cards for name in deck.commanders):
        return
    leaders, spells = leaders_and_spells([cards[name] for name in deck.commanders], rules)
    if not leaders:
        yield f"the list does not say which card is the {rules.title}"
        return
    if twice := [name for name, count in Counter(deck.commanders).items() if count > 1]:
        # No house rule lifts this, since a game counts each commander's tax and damage by its name.
        yield f"{twice[0]} can be in the command zone only once"
        return
    any_card = DeckRule.COMMANDER in house.waived and len(leaders) <= _MOST_COMMANDERS
    if not (any_card or can_lead(*leaders, rules=rules)):
        role = rules.role if len(leaders) == 1 else f"{rules.title}s together"
        yield f"{' and '.join(card.name for card in leaders)} can't be {role}"
    elif rules.signature_spells and not spells:
        yield "the list does not say which instant or sorcery is the signature spell"
    elif rules.signature_spells and len(spells) != len(leaders):
        yield f"each {rules.title} has one signature spell, and the list names {len(spells)} for {len(leaders)}"
    if DeckRule.COLOR_IDENTITY in house.waived:
        return
    for leader, spell in paired(leaders, spells) if len(leaders) == len(spells) else ():
        if not fits(leader, spell):
            yield f"{spell.name} is outside the color identity of {leader.name}"
    others = [cards[name] for name in deck.main + deck.companions if name in cards]
    for card in dict.fromkeys(_outside_identity(leaders, others, rules)):
        yield f"{card.name} is outside the {rules.title}'s color identity"


def _outside_identity(leaders: Sequence[CardFacts], others: Sequence[CardFacts], rules: Commanders) -> list[CardFacts]:
    """CR 903.5c."""
    identity = {color for leader in leaders for color in leader.color_identity}  # CR 702.124c
    wanted = Counter(color for card in others for color in card.color_identity if color not in identity)
    choices = sum("choose a color before the game begins" in each.faces[0].text for each in leaders)  # CR 903.4b
    identity.update(color for color, _ in wanted.most_common(choices))
    outside = [card for card in others if not identity.issuperset(card.color_identity)]
    if rules.colorless_basics and not identity:  # CR 903.12e
        basics = [card for card in outside if "Basic" in type_words(card)]
        for chosen, _ in Counter(card.color_identity for card in basics).most_common(1):
            return [card for card in outside if card.color_identity != chosen or "Basic" not in type_words(card)]
    return outside
