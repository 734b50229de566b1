"""Abilities given at a cost that the card decides, or to cards wherever they are."""

from msgspec.structs import replace

from domain.abilities import restrictions as r
from domain.abilities.changes import GainAbilities, GainAtOwnCost
from domain.abilities.described_objects import Objects
from domain.abilities.filters import AttachedTo, ControlledBy, Not, OwnedBy
from domain.abilities.kinds import Standing
from domain.abilities.node import Selector
from domain.abilities.permissions import AppliesAsCast
from domain.abilities.selectors import Attached, Source, You
from domain.oracle.grammar.descriptions import ABILITY, ANYWHERE, UNPLACED, narrowed
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.statics import SENTENCE, Standings
from domain.oracle.syntax import require


@SENTENCE("<standing> . this effect doesn't remove <things>")
def _not_removing(effect: Standing, what: Selector) -> Standings:
    lines = [line for quality in effect.qualities if isinstance(quality, GainAbilities) for line in quality.lines]
    require(len(lines) == 1 and lines[0].startswith("Protection"))
    spared = narrowed(what, AttachedTo(Attached())) if isinstance(what, Objects) else what
    require(what == Source() or (spared != what and effect.subject == Attached()))
    return effect, Standing(spared, (r.StaysAttached(lines[0]),))


STANDING.add(
    "all cards that aren't on the battlefield , spells , and permanents <predicates>",
    lambda qualities: Standing(Objects((Not(ABILITY),), ANYWHERE, True), (*qualities, AppliesAsCast())),
)


@SENTENCE(
    "<standing> . the same is true for <bare description> you control and <bare description> you own that"
    " aren't on the battlefield"
)
def _everywhere(effect: Standing, spells: Objects, cards: Objects) -> Standings:
    mine = replace(narrowed(cards, OwnedBy(You())), places=_OFF_THE_STACK)
    return (
        effect,
        Standing(narrowed(spells, ControlledBy(You())), (*effect.qualities, AppliesAsCast())),
        Standing(mine, effect.qualities),
    )


_OFF_THE_STACK = tuple(reversed(UNPLACED))


_OWN_COST = (
    "(its|the) <:encore|scavenge|unearth|replicate|embalm|mayhem|madness> cost is equal to (its|that card 's) mana cost"
)


@SENTENCE(f"<subject> has <:encore|scavenge|unearth|embalm|mayhem|madness> . {_OWN_COST}")
@SENTENCE(f"<spells> has <:replicate> . {_OWN_COST}")
def _at_its_own_cost(what: Selector, keyword: str, same: str) -> Standings:
    require(keyword == same)
    return (
        Standing(
            what, (GainAtOwnCost((f"{keyword.capitalize()} {{0}}",)), *[AppliesAsCast()] * (keyword == "replicate"))
        ),
    )


SENTENCE.add(
    "<subject> has flashback . the flashback cost is equal to (its|that card 's) mana cost",
    lambda what: (Standing(what, (GainAbilities(("Flashback",)),)),),
)
