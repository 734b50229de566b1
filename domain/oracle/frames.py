"""What a card's frame says without words: levels, doors, the second half of an Adventure, a Siege's defeat."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.abilities.mana_cost import printed_value
from domain.cards.facts import FaceFacts
from domain.events.terms import COLORS
from domain.events.values import Card, Characteristics
from domain.mechanics.backup import BACKS_UP
from domain.oracle.grammar.mechanics.casting_later import ADVENTURED, AS_IT_RESOLVES, SIEGE
from domain.oracle.reader import split_keywords
from domain.oracle.tokens import has_ability_word
from domain.rules.zones.entering import UNLOCKS
from domain.state.halves import UNLOCKED

_INTRINSIC = {
    "Siege": SIEGE,
    "Adventure": f"{AS_IT_RESOLVES} {ADVENTURED}",
    "Omen": f"{AS_IT_RESOLVES} shuffle ~ into its owner's library.",
}
"""CR 310.11b, 715.3d, 720.3d."""
_GIFTS = {
    "Gift a card": "draws a card",
    "Gift a Food": "creates a Food token",
    "Gift a Treasure": "creates a Treasure token",
    "Gift a tapped Fish": "creates a tapped 1/1 blue Fish creature token",
    "Gift an extra turn": "takes an extra turn after this one",
    "Gift an Octopus": "creates an 8/8 blue Octopus creature token",
}


def framed(lines: Sequence[str], facts: FaceFacts, subtypes: Sequence[str], position: int) -> list[str]:
    """A face's paragraphs as lines of one ability each."""
    doors = [line.replace("unlock this door", UNLOCKS[position % 2]) for line in _spelled_out(lines, facts)]
    return [
        *["~ enters with X loyalty counters on it."] * (facts.loyalty == "X"),  # CR 306.5b
        *_staged(doors, facts),
        *(_INTRINSIC[word] for word in subtypes if word in _INTRINSIC),
    ]


def _spelled_out(lines: Sequence[str], facts: FaceFacts) -> Iterator[str]:
    """Keywords that depend on the rest of the card: backup, cleave and gift (CR 702.165, 702.148, 702.174)."""
    is_spell = "Instant" in facts.type_line or "Sorcery" in facts.type_line
    for position, line in enumerate(lines):
        if re.fullmatch(r"Backup \d(, backup \d)*", line):
            below = [part for later in lines[position + 1 :] for part in split_keywords(later)]
            gained = " and ".join(
                f'"{part[:-1]}"' if part.endswith(".") else part[0].lower() + part[1:] for part in below
            )
            for count in re.findall(r"\d", line):
                counters = f"{count} +1/+1 counter{'s' * (count != '1')}"
                yield f"When ~ enters, put {counters} on target creature. {BACKS_UP} {gained} until end of turn."
            continue
        if anchors := re.fullmatch(r"(As ~ enters, choose \w+ or \w+\.)((?:\n• \w+ — .*)+)", line):  # CR 614.12c
            yield anchors[1]
            for word, text in re.findall(r"• (\w+) — (.*)", anchors[2]):
                yield f"As long as the word {word} was chosen | {text}"
            continue
        if line == "Haunt":  # CR 702.55a
            when = "during its resolution" if is_spell else "from the battlefield"
            yield f"When ~ is put into a graveyard {when}, exile ~ haunting target creature."
            continue
        if line.startswith("Cleave {"):
            cleft = [other for other in lines if other != line]
            yield f"{line} — " + re.sub(r" ?\[[^]]*\]", "", " ".join(cleft)).strip()
            continue
        yield re.sub(r"[][]", "", line) if lines[0].startswith("Cleave {") else line
        if gift := _GIFTS.get(line):
            yield f"{'If' if is_spell else 'When ~ enters, if'} the gift was promised, the promised opponent {gift}."


def _staged(lines: Sequence[str], facts: FaceFacts) -> Iterator[str]:
    """CR 711.2, 716.2, 721.2: each ability below a level's heading gets that level as its condition."""
    condition = ""
    stations = [line for line in lines if re.match(r"\d+\+ \| ", line)] if "Station" in lines else []
    for line in lines:
        if level := re.fullmatch(r".+: Level (\d)", line):
            condition = f"~ is level {level[1]} or greater"
            yield line
            continue
        if band := re.fullmatch(r"LEVEL (\d+)(?:-(\d+)|\+)", line):
            condition = f"~ has {band[1]} or more level counters on it"
            condition += f" and ~ has {band[2]} or fewer level counters on it" if band[2] else ""
            continue
        if line in stations:
            count, _, rest = line.partition("+ | ")
            condition = f"~ has {count} or more charge counters on it"
            if line is stations[-1] and facts.power is not None:
                size = f"{facts.power}/{facts.toughness}"
                yield f"As long as {condition}, ~ is a {size} creature in addition to its other types."
            line = rest
        if condition and re.fullmatch(r"\d+/\d+", line):
            yield f"As long as {condition}, ~ has base power and toughness {line}."
        else:
            yield from (_gated(condition, part) if condition else part for part in split_keywords(line))


def _gated(condition: str, line: str) -> str:
    """An ability word is known by its dash, and would take the condition for a part of itself."""
    return f"As long as {condition} | {line.partition(' — ')[2] if has_ability_word(line) else line}"


def assembled(card: Card) -> Card:
    """Gives a card with two faces what its layout makes of them."""
    if len(card.faces) == 1:
        return card
    front, back = card.faces
    if card.layout == "transform":  # CR 712.8e
        return replace(card, faces=(front, replace(back, mana_value=printed_value(front.mana_cost))))
    if card.layout == "flip":  # CR 710.1c
        return replace(card, faces=(front, replace(back, mana_cost=front.mana_cost, colors=front.colors)))
    if card.layout not in ("split", "aftermath"):
        return card
    whole = Characteristics(  # CR 709.4
        f"{front.name} // {back.name}",
        front.mana_cost + back.mana_cost,
        "".join(color for color in COLORS if color in front.colors + back.colors),
        types=tuple(dict.fromkeys(front.types + back.types)),
        subtypes=tuple(dict.fromkeys(front.subtypes + back.subtypes)),
        abilities=front.abilities + back.abilities,
    )
    if "Room" in front.subtypes:  # CR 709.5
        locked = Characteristics(types=front.types, subtypes=front.subtypes)
        return replace(card, layout="room", forms=(whole, locked), usual=UNLOCKED)
    return replace(card, forms=(whole,), usual=len(card.faces))
