"""What the grammar can parse but the rules could not carry out. Such text is not understood."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from domain.abilities import patterns as p
from domain.abilities import replacements as r
from domain.abilities.amounts import AsCast, Count, Half, Statistic, ThatMuch, Total, X
from domain.abilities.casting_restrictions import CantBeCountered
from domain.abilities.changes import Change, GainAbilities, GainActivated, Layer, LoseAbilities, SetTypes
from domain.abilities.combat_patterns import Attacks
from domain.abilities.combat_restrictions import CantAttack, CantBlock
from domain.abilities.conditions import CostPaid, During
from domain.abilities.effects import zones as z
from domain.abilities.effects.damage import DealDamage, DivideDamage, Fight
from domain.abilities.effects.flow import (
    Again,
    By,
    Choose,
    ChooseX,
    Did,
    ForEach,
    If,
    May,
    Offer,
    OnlyIf,
    Process,
    Repeat,
    Tried,
    Unless,
    Where,
)
from domain.abilities.effects.flow import Sequence as Steps
from domain.abilities.effects.game import MayCast
from domain.abilities.effects.lasting import Delayed, Lasting
from domain.abilities.effects.library import Draw, Reveal, Search, Shuffle
from domain.abilities.effects.mana import ChosenColor, PayX
from domain.abilities.effects.permanents import AddCounters, CreateToken, GetEmblem, PutSameCounters, Tap
from domain.abilities.effects.words import ChooseWord, ChosenNumber
from domain.abilities.filters import HasCounter, Is, OfChosen, OfType
from domain.abilities.groups import Among, Formerly, TopCards
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import (
    BATTLEFIELD,
    Ability,
    Activated,
    AdditionalCost,
    AlternativeCost,
    ManaEffect,
    Named,
    Outlasting,
    Resolving,
    Script,
    Spell,
    Standing,
    Static,
    Triggered,
)
from domain.abilities.node import Amount, Condition, Filter, Node, Quality, Selector
from domain.abilities.permissions import CastWith, MayPlay, NextSpell
from domain.abilities.relations import BaseSize, HasXInCost, LastAttached
from domain.abilities.restrictions import CantBeRegenerated
from domain.abilities.selectors import (
    Affected,
    Chosen,
    ControllerOf,
    Linked,
    Objects,
    OwnerOf,
    Recalled,
    Remembered,
    Source,
    Target,
    TargetChosen,
    Union,
    You,
)
from domain.engine.choosing_together import Together
from domain.events.terms import CardType, Zone
from domain.events.values import Expiry
from domain.mechanics.actions import Behold, Proliferate, Unattach
from domain.mechanics.casting_later import CopyAsItWas
from domain.mechanics.copies import CopyCard, EntersAsCopy, NoteCopiable
from domain.mechanics.deciding import PickPile, Separate, Vote, Votes, WinsVote
from domain.mechanics.entering import AsItEnters, Keep, Kept
from domain.mechanics.faces import FaceDown, TurnsFaceUp
from domain.mechanics.mana_spent import Delved
from domain.mechanics.sideboard import Wish
from domain.mechanics.totals import Helps
from domain.oracle.grammar.descriptions import UNPLACED
from domain.oracle.pronouns import OfYourChoice, Other, Pronoun, SaidFirst, Topic, is_plural
from domain.oracle.syntax import require


def check(ability: Ability) -> None:
    nodes = list(ability.walk())
    require(not ability.contains((Pronoun, Topic, Other, SaidFirst, OfYourChoice)))
    require(not any(isinstance(node, Objects) and node.places == UNPLACED for node in nodes))
    require(not any(_chooses_without_asking(node) for node in nodes))
    require(sum(isinstance(node, Target) and node.divides is not None and not node.only_if for node in nodes) < 2)
    require(len({node for node in nodes if isinstance(node, AsCast)}) < 2)
    require(Recalled("copies") not in nodes or ability.contains((CopyCard, CopyAsItWas)))
    require(not ability.contains(CopyCard) or ability.contains(MayCast))
    require(not ability.contains(Did) or ability.contains((Offer, Tried, MayCast, Wish)))
    require(not ability.contains(Again) or ability.contains(Process))
    require(Recalled("it") not in nodes or ability.contains(Triggered))
    if isinstance(ability, Resolving):
        outside = (child for child in ability.children() if not isinstance(child, Script))
        require(not any(child.contains(Target) for child in outside))
        # Targets are chosen before costs are paid and instructions followed.
        require(not any(_spoken_of(target) or ThatMuch("result") in target.walk() for target in ability.script.targets))
    elif isinstance(ability, Static):
        require(not ability.contains(Outlasting))
        require(not (ability.contains(BaseSize) and any(map(_before_sizes, nodes))))  # It would ask about itself.
        require(not ability.contains(Target) and not any(effect.subject.contains(Chosen) for effect in ability.effects))
        require(not any(isinstance(node, During) and node.steps for e in ability.effects for node in _about_layers(e)))
    require(isinstance(ability, Spell) or not _unnoted(ability))
    if isinstance(ability, Spell):
        require(Linked("exiled") not in nodes)
        require(Standing(Source(), (CantBeCountered(),)) not in nodes)  # By the time it resolves, that is too late.
    if isinstance(ability, Activated):
        require(ability.zones == BATTLEFIELD or not (ability.cost.taps or ability.cost.untaps))
        require("{X}" not in ability.cost.mana or not ability.contains(Where))  # The cost would have another X.

    if uses_x(ability):
        require(_defines_x(ability))
    for node in nodes:
        if isinstance(node, Objects) and any(isinstance(test, HasCounter) for test in node.filters):
            require(Zone.GRAVEYARD not in node.places or len(node.places) > 2)  # It says how it is exiled.
        if isinstance(node, By) and node.effect.contains(ChooseWord):
            # Each player's own word is at hand only while that player chooses objects.
            inside = sum(part.contains(OfChosen) for part in node.walk() if isinstance(part, Chosen))
            require(not is_plural(node.who) or inside == sum(isinstance(part, _BY_WORD) for part in nodes))
            require(not is_plural(node.who) or isinstance(ability, Resolving))
        if isinstance(node, Unless):
            # "Can't block unless its controller pays" is a cost to block, not a question for now.
            require(not node.cost.contains(PayX) and not node.effect.contains((CantAttack, CantBlock)))
            # Who may pay is asked before the instruction has noted anything.
            later = {part.name for part in node.effect.walk() if isinstance(part, Remembered)}
            require(not (node.who and any(isinstance(n, Recalled) and n.name in later for n in node.who.walk())))
        if isinstance(node, OnlyIf) and node.usual.contains((MayPlay, CantAttack, CantBlock)):
            require(not node.condition.contains(Count))  # It would be asked again each time.
        if isinstance(node, OnlyIf) and node.instead:  # "Those cards" afterwards would be those of one way only.
            require(_recalled_after(node.usual, node, nodes) == _recalled_after(node.instead, node, nodes))
        if isinstance(node, If) and node.otherwise != Steps(()):
            require(_recalled_after(node.then, node, nodes) == _recalled_after(node.otherwise, node, nodes))
        if isinstance(node, Reveal) and not node.privately:
            require(not node.contains(FaceDown))  # What follows would ask about the card beneath (CR 708.12).
        if isinstance(node, MayCast):
            require(Zone.STACK not in node.among.zones)
            unbounded = node.free or isinstance(node.among, Target)
            require(unbounded or Total(Statistic.MANA_VALUE, Affected()) not in node.walk())  # It would limit X.
        if isinstance(node, Steps):
            # A library that is not searched is not shuffled.
            require(
                not any(isinstance(a, May) and a.contains(Search) and b == Shuffle() for a, b in pairwise(node.effects))
            )
            # Two objects that copy each other would do so in turn.
            require(sum(isinstance(part, NoteCopiable) for part in node.walk()) < 2)
        if isinstance(node, Unattach) and isinstance(node.what, TargetChosen):
            # "It" is the Equipment that was chosen, which nothing notes, and not the creature.
            meant = (n for n in nodes if isinstance(n, Target) and n.slot == node.what.slot)
            require(not any(OfType(CardType.CREATURE) in target.among.children() for target in meant))
        if isinstance(node, ForEach | Repeat):
            require(not node.effect.contains(Target))
            later = _spoken_of(ability) - _spoken_of(node) - _GATHERED
            require(not any(node.contains(_NOTED_BY[name]) for name in later))
        if isinstance(node, Lasting):
            require(node.expiry is not Expiry.NEVER or not node.contains(CantBeRegenerated))
        if isinstance(node, z.PutOntoBattlefield):
            require(node.what.zones != BATTLEFIELD)
            # "It's a Zombie" holds as it enters (CR 611.2e), which only a part of this instruction can do.
            beings = [other.being for other in nodes if isinstance(other, z.PutOntoBattlefield)]
            stated = (other for other in nodes if isinstance(other, Lasting) and other.stated)
            require(all(other in beings or not other.contains(SetTypes) for other in stated))
        if isinstance(node, Helps):  # Of several helpers, it would trigger for only one.
            require(node.what.specific or not node.helper_first)
        if isinstance(node, AsItEnters) and isinstance(ability, Static):  # What it notes is lost to the others.
            require(len(ability.effects) == 1)
        if isinstance(node, Delayed) and isinstance(ability, Spell):  # It would be a paragraph of its own.
            require(not any(isinstance(seen, p.Leaves) and seen.what == Source() for seen in node.ability.patterns))
        if isinstance(node, Lasting):  # They would go on changing as the objects do.
            require(
                not node.contains(GainActivated)
                or all(n.of.specific for n in node.walk() if isinstance(n, GainActivated))
            )
        if isinstance(node, PutSameCounters) and node.of == Recalled("it"):
            require(isinstance(ability, Triggered) and all(isinstance(seen, p.Leaves) for seen in ability.patterns))
        if isinstance(node, z.PutOntoBattlefield | CreateToken) and node.against and isinstance(ability, Triggered):
            # "That opponent" would be read as the one who attacks.
            require(not any(isinstance(seen, Attacks) and seen.by not in (None, You()) for seen in nodes))
        if isinstance(node, Objects) and any(
            isinstance(test, Is) and test.contains(LastAttached) for test in node.filters
        ):  # Elsewhere it would be a new object.
            require(node.places == BATTLEFIELD)
        if isinstance(node, Standing) and node.condition:  # It would be asked before they are followed.
            require(not any(isinstance(how, AsItEnters) and how.then for how in node.qualities))
        if isinstance(node, Half):
            require(node.rounded_up is not None)
        if isinstance(node, Votes | WinsVote):
            require(any(isinstance(vote, Vote) and node.word in vote.words for vote in nodes))
        if isinstance(node, PickPile) or (isinstance(node, Recalled) and node.name.endswith("pile")):
            require(ability.contains(Separate))
        if isinstance(node, Remembered):
            require(not isinstance(node.what, NextSpell))
        if not isinstance(node, Target | Chosen):  # Only what is chosen can be chosen to go together.
            require(not any(isinstance(part, Together) for child in node.children() for part in child.children()))


def _recalled_after(branch: Node, whole: Node, nodes: list[Node]) -> bool:
    """Whether anything that the branch names is spoken of outside the whole that it is a part of."""
    within, names = list(whole.walk()), (part.name for part in branch.walk() if isinstance(part, Remembered))
    return any(nodes.count(Recalled(name)) > within.count(Recalled(name)) for name in names)


_BY_WORD = (OfChosen, ChosenColor, ChosenNumber)
_GATHERED = {"searched", "picked"}
"""These notes grow when their instruction is followed again."""
_NOTED_BY: dict[str, type[Node] | tuple[type[Node], ...]] = {
    "beheld": Behold,
    "countered": z.Counter,
    "entered": z.PutOntoBattlefield,
    "returned": z.Put,
    "buried": z.Put,
    "searched": Search,
    "picked": Choose,
    "drawn": Draw,
    "given counters": (AddCounters, Proliferate),
    "tapped": Tap,
    "damaged": (DealDamage, DivideDamage, Fight),
    "destroyed": z.Destroy,
    "discarded": z.Discard,
    "exiled": z.Exile,
    "milled": z.Mill,
    "revealed": Reveal,
    "sacrificed": z.Sacrifice,
}


def _spoken_of(tree: Node) -> set[str]:
    return {node.name for node in tree.walk() if isinstance(node, Recalled)} & _NOTED_BY.keys()


def _unnoted(ability: Ability) -> set[str]:
    """What it speaks of, such as "the sacrificed creature", that none of its own costs or instructions notes."""
    return {name for name in _spoken_of(ability) if not ability.contains(_NOTED_BY[name])}


def is_orphan(ability: Ability, card: Sequence[Ability]) -> bool:
    """Whether it speaks of something that no ability of its card exiles, chooses or pays (CR 607)."""
    costs = [other for other in card if isinstance(other, AdditionalCost | AlternativeCost)]
    if not all(any(cost.contains(_NOTED_BY[name]) for cost in costs) for name in _unnoted(ability)):
        return True
    nodes = [node for other in card if other not in costs for node in other.walk()]
    chosen = {node.name for node in nodes if isinstance(node, ChooseWord)}
    paid = {word for cost in costs for word in (cost.keyword, getattr(cost, "alias", ""))}
    for node in ability.walk():
        match node:
            case Linked("exiled") if not any(map(_exiles, (node for other in card for node in other.walk()))):
                return True
            case Linked("player") if not any(isinstance(other, r.EntersChoosing) for other in nodes):
                return True
            case OfChosen(what) if what not in chosen:
                return True
            case Delved() if Named(Keyword.DELVE.value) not in card:
                return True
            case Kept() if not any(isinstance(other, Keep) for other in nodes):
                return True
            case ChosenNumber() if "number" not in chosen:
                return True
            case CastWith() if isinstance(ability, Triggered) and ability.text.startswith(("When", "If")):
                return True  # It is about the mana or the permission of another paragraph.
            case CostPaid("alternative" | "additional" as keyword) if keyword not in paid:
                return True
    return False


def _exiles(node: Node) -> bool:
    elsewhere = isinstance(node, r.GoesElsewhere) and node.to is Zone.EXILE and not node.as_it_resolves
    return isinstance(node, z.Exile) or elsewhere or node == Named(Keyword.DELVE.value)


def _before_sizes(node: Node) -> bool:
    return isinstance(node, Change) and node.layer <= Layer.SET_SIZE


def _about_layers(effect: Standing) -> Iterator[Node]:
    return effect.walk() if any(quality.fixes_subject for quality in effect.qualities) else iter(())


def _chooses_without_asking(node: Node) -> bool:
    """Amounts, conditions and descriptions only look, and so do some parts of instructions: they hold no choice."""
    match node:
        case Unless(_, part) | ForEach(part) | DealDamage(part) | MayCast(part) | PutSameCounters(part):
            return part is not None and part.contains(Chosen)
        case Amount() | Condition() | Filter() | Among() | Formerly() | ControllerOf() | OwnerOf() | TopCards():
            return node.contains(Chosen)
        case Union() | Remembered():
            return False
    return isinstance(node, Quality | Selector) and any(isinstance(child, Chosen) for child in node.children())


def uses_x(node: Node) -> bool:
    """Other than an X that the text itself defines."""
    return node.contains(X) and not node.contains((Where, PayX, ChooseX))


def _defines_x(ability: Ability) -> bool:
    """CR 107.3. Whether a spell's X is in its cost is checked with the whole card."""
    if isinstance(ability, Activated):
        return "{X}" in ability.cost.mana or ability.cost.contains(X)
    if isinstance(ability, Triggered):
        return all(
            (isinstance(seen, p.Enters | p.Casts | p.Cycles) and seen.what == Source())
            or seen == TurnsFaceUp(Source())
            or (isinstance(seen.plain, p.Casts) and seen.contains(HasXInCost))
            for seen in ability.patterns
        )
    return not isinstance(ability, Static) or (
        ability.contains(r.EntersWithCounters) and ability.effects[0].subject == Source()
    )


def granted_lines(ability: Ability) -> Iterator[str]:
    """The abilities that it gives to other objects, which must be understood too."""
    for node in ability.walk():
        if isinstance(node, GainAbilities | LoseAbilities):
            yield from node.lines or ()
        elif isinstance(node, CreateToken):
            yield from node.token.abilities
        elif isinstance(node, ManaEffect | MayPlay | MayCast) and node.rider:
            yield node.rider
        elif isinstance(node, r.EntersWithAbility):
            yield f"When ~ enters, {node.instruction}"
        elif isinstance(node, EntersAsCopy) and node.reflexive:
            yield node.reflexive
        elif isinstance(node, GetEmblem):
            yield from node.abilities
