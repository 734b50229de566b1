"""What mana may be spent on and as, unspent mana, and mana that is produced in place of other mana."""

from functools import partial

from msgspec.structs import replace

from domain.abilities.amounts import Devotion, Number, Product
from domain.abilities.casting_abilities import PaidOnlyWith
from domain.abilities.casting_restrictions import ForetellsAnyTurn, SpecialDiscount
from domain.abilities.conditions import Compares
from domain.abilities.described_objects import Objects
from domain.abilities.effects.lasting import Delayed
from domain.abilities.effects.mana import AddMana, ColorsOf, CostOf, Produced, ProducesLike
from domain.abilities.filters import IsCommander, Not, OfType, OwnedBy, PaidFor
from domain.abilities.kinds import Standing, Triggered
from domain.abilities.mana_uses import (
    AnythingBut,
    AnyUse,
    ManaUse,
    NotAsGeneric,
    OnCostWith,
    OnUpkeep,
    ToActivate,
    ToCast,
    ToCastLastExiled,
    ToTakeAction,
)
from domain.abilities.node import Selector
from domain.abilities.patterns import StepBegins
from domain.abilities.permissions import SpendsAsAny
from domain.abilities.picks import Chosen, Target
from domain.abilities.replacements import ProducesInstead, ProducesSomeColor
from domain.abilities.scripts import Script
from domain.abilities.selectors import Actor, Source, Union, You
from domain.abilities.unspent_mana import (
    ByChosenPlayer,
    DoubleMana,
    DrawMana,
    LoseMana,
    ManaAbilityResolves,
    ManaProducedThen,
    UnspentMana,
)
from domain.events.terms import COLORS, CardType
from domain.events.values import Expiry
from domain.mechanics.mana_spent import NotedMana, NoteManaSpent
from domain.oracle.grammar.activations import lent
from domain.oracle.grammar.conditions import IS
from domain.oracle.grammar.descriptions import ANYWHERE, CREATURE, SPELL, STACK, narrowed
from domain.oracle.grammar.forms import CLAUSE, verb
from domain.oracle.grammar.happenings import MAIN_PHASES
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.nouns import EVERYONE
from domain.oracle.grammar.numbers import COUNTED, TERM, generic_mana
from domain.oracle.grammar.permissions import ANY
from domain.oracle.grammar.qualifiers import QUALIFIER
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.riders import RIDER, Rider, amend_last
from domain.oracle.grammar.sentences import QUALIFIED
from domain.oracle.grammar.statics import SENTENCE
from domain.oracle.grammar.triggers import HAPPENING, Trigger
from domain.oracle.grammar.verbs.lasting import THIS_TURN, has
from domain.oracle.grammar.verbs.mana import ADDED
from domain.oracle.pronouns import Other, Pronoun
from domain.oracle.syntax import Category, require, series
from domain.rules.mana.life_for_mana import PaysLifeForMana
from domain.rules.mana.losing import ConvertsLostMana, LosesLifeWithMana

_FACE_UP = ("morph", "disguise", "manifest", "cloak")
_ANY_SPELL, _ANYTHING = Objects((SPELL,), STACK), Objects((), ANYWHERE)

USE = Category[ManaUse]("use of mana")
USE.add(
    "cast <some>",
    lambda what: require(what.zones == STACK and not what.contains((Source, Other, Pronoun))) or ToCast(what),
)
USE.add("<description>", lambda what: require(what.zones == STACK and what.plural) or ToCast(what))
USE.add("activate (abilities|an ability) [of [a|an] <description>]", lambda of: ToActivate(of or _ANYTHING))
USE.add("activate (an equip ability|equip abilities)", lambda: ToActivate(_ANYTHING, "Equip"))
USE.add("pay a cost that contains <:{X}|{C}>", OnCostWith)
USE.add("turn [a] <bare description> face up", lambda what: ToTakeAction(_FACE_UP, what.filters))
USE.words(
    {
        "cast your commander": ToCast(Objects((IsCommander(), OwnedBy(You())), STACK)),
        "gain a Class level": ToActivate(_ANYTHING, "Level"),
        "pay a disturb cost": ToCast(narrowed(_ANY_SPELL, PaidFor("disturb"))),
        "pay a morph cost": ToTakeAction(("morph",)),
        "pay a mana cost to turn a manifested creature face up": ToTakeAction(("manifest",), (CREATURE,)),
        "foretell (cards|a card from your hand)": ToTakeAction(("foretell",)),
        "pay cumulative upkeep costs": OnUpkeep(),
        "unlock (a door|doors)": ToTakeAction(("unlock",)),
    }
)
series("uses of mana", "use of mana", ", or|or to|or|and|,")

# Mana in a pool names its restriction by these words.
SPENDING = Category[ManaUse]("spending")
SPENDING.add("<uses of mana>", AnyUse)
SPENDING.add("anything but to <uses of mana>", lambda uses: AnythingBut(AnyUse(uses)))
_NOT_ON_NONARTIFACTS, _NOT_GENERIC = "anything but a nonartifact spell", "anything but generic mana"
SPENDING.words(
    {
        _NOT_ON_NONARTIFACTS: AnythingBut(ToCast(narrowed(_ANY_SPELL, Not(OfType(CardType.ARTIFACT))))),
        _NOT_GENERIC: NotAsGeneric(),
    }
)


def _restricted(words: str) -> Rider:
    return amend_last(AddMana, lambda old: replace(old, restriction=words))


RIDER.add(
    """(this mana can't be spent|you can't spend this mana) to <"uses of mana>""",
    lambda _, words: _restricted(f"anything but to {words}"),
    fallback=True,
)
RIDER.words(
    {
        "spend this mana only on costs that contain {X}": _restricted("pay a cost that contains {X}"),
        "this mana can't be spent to cast (a nonartifact spell|nonartifact spells)": _restricted(_NOT_ON_NONARTIFACTS),
        "this mana can't be spent to pay generic mana costs": _restricted(_NOT_GENERIC),
    }
)
LINE.words({"you can't spend mana to cast ~ .": (PaidOnlyWith(Union(())),)})

# Spending some mana as though it were other mana.
SOME_MANA = Category[str]("some mana")
SOME_MANA.add("<color> mana", lambda color: color)
SOME_MANA.words({"colorless mana": "C", "mana from snow sources": "S"})
ANY.add("you may spend <some mana> as though it were mana of any color", lambda type: SpendsAsAny(only=type))
ANY.add("you may spend <some mana> as though it were <color> mana", lambda it, to: SpendsAsAny(only=it, as_color=to))
STANDING.add(
    "<any mana> . you may spend other mana only as though it were colorless mana",
    lambda spends: require(spends.only) or Standing(You(), (replace(spends, others_as_colorless=True),)),
)
STANDING.add(
    "<any mana> to (activate|pay the activation costs of) ~ 's abilities",
    lambda spends: Standing(You(), (replace(spends, on=Source()),)),
)
SENTENCE.add(
    "<standing> . <any mana> to activate those abilities",
    lambda effect, spends: (effect, Standing(You(), (replace(spends, on=effect.subject, lent_by=lent(effect)),))),
)
STANDING.add(
    "<any mana> to activate abilities that <things> (gain|gained) from <things>",
    lambda spends, on, by: Standing(You(), (replace(spends, on=on, lent_by=by),)),
)

# Unspent mana.
COUNTED.add("unspent [<color>] mana <players> (have|has)", lambda color, who: UnspentMana(who, color))
TERM.add("the amount of unspent [<color>] mana <players> (have|has)", lambda color, who: UnspentMana(who, color))
IS.add("(have|has) <bound> unspent mana", lambda bound: Compares(UnspentMana(Actor()), *bound))
verb("double the amount of each type of unspent mana you have", DoubleMana)
verb("lose all unspent mana [<:and you add the mana lost this way>]", lambda yours: LoseMana(bool(yours)))
verb("activate a mana ability of each <description>", DrawMana)
STANDING.add(
    "if you would lose unspent mana , that mana becomes <colors> instead",
    lambda color: require(len(color) < 2) or Standing(You(), (ConvertsLostMana(color or "C"),)),
)
STANDING.words(
    {
        "a player losing unspent mana causes that player to lose that much life": Standing(
            EVERYONE, (LosesLifeWithMana(),)
        )
    }
)

# Other ways to come by mana.
CLAUSE.add("a player of your choice adds <added mana>", lambda mana: ByChosenPlayer(Chosen(EVERYONE), mana))
ADDED.add(
    "<number> mana in any combination of <object's> colors", lambda count, of: AddMana(ColorsOf(of), count, mixed=True)
)
COUNTED.add("colored mana (symbol|symbols) in the mana cost of <things>", partial(Devotion, COLORS))
CLAUSE.add(
    "until end of turn , any time you could activate a mana ability , you may pay 1 life . if you do , add {C}",
    lambda: has((PaysLifeForMana(),), THIS_TURN, You()),
)
HAPPENING.add("a mana ability of <some> resolves", lambda what: Trigger((ManaAbilityResolves(what),)))
TERM.words({"the amount of mana ~ produced": ManaProducedThen()})
_REPLACED = {"type and amount": (False, ""), "type": (True, ""), "color": (True, COLORS)}
STANDING.add(
    "if <tapped for mana> , it produces [one] mana of <:a color of your choice|the chosen color> instead of any other"
    f" <:{'|'.join(_REPLACED)}>",
    lambda what, color, other: Standing(
        what, (ProducesSomeColor(COLORS * ("your" in color), _REPLACED[other][0], only=_REPLACED[other][1]),)
    ),
)
STANDING.add(
    "if <tapped for mana> , it produces <one mana> instead of <color> mana",
    lambda what, type, color: Standing(what, (ProducesInstead(type, True, only=color),)),
)

# What special actions cost.
SPECIAL = Category[tuple[Selector, str]]("special costs")
SPECIAL.words({"plotting cards from your hand costs": (You(), "plot"), "unlock costs you pay cost": (You(), "unlock")})
SPECIAL.words(
    {"foretelling cards from your hand costs": (You(), "foretell"), "all morph costs cost": (EVERYONE, "morph")}
)


@STANDING("<special costs> <symbol> <:less|more> [<:and can be done on any player 's turn>]")
def _special_cost(which: tuple[Selector, str], symbol: str, way: str, any_turn: str | None) -> Standing:
    (who, kind), change = which, generic_mana(symbol)
    require(kind == "foretell" or not any_turn)
    discount = SpecialDiscount(kind, change if way == "less" else Product(Number(-1), change))
    return Standing(who, (discount, *[ForetellsAnyTurn()] * bool(any_turn)))


QUALIFIED.add(
    "<plain clause> at the beginning of your next main phase this turn",
    lambda effect: (
        require(not effect.contains(Target))
        or Delayed(Triggered((StepBegins(MAIN_PHASES, You()),), once=True, script=Script(effect)), Expiry.END_OF_TURN)
    ),
)
ADDED.add(
    "<number> mana in any combination of types that land produced", lambda count: AddMana(Produced(), count, mixed=True)
)

ADDED.add(
    "one mana of its color for each colored mana symbol in <object's> mana cost", lambda of: AddMana(CostOf(of, True))
)
ADDED.words({"~ 's last noted mana": AddMana(NotedMana()), "one of ~ 's last noted mana": AddMana(NotedMana(True))})
verb("note the mana spent to activate this ability", NoteManaSpent)
USE.words({"cast the last card exiled with ~": ToCastLastExiled()})
QUALIFIER.add("that could produce any type of mana [that] <particular> could produce", ProducesLike)
