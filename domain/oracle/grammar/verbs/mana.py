"""Adding and paying mana."""

from itertools import combinations

from domain.abilities.amounts import Number, Product, Sum, ThatMuch, X
from domain.abilities.conditions import Fits
from domain.abilities.effects import mana as m
from domain.abilities.effects.damage import PayLife
from domain.abilities.effects.mana import AddMana, Spelled
from domain.abilities.kinds import Cost
from domain.abilities.recent_events import NoteColorAdded
from domain.abilities.selectors import Linked
from domain.events.facts import Relation
from domain.events.slots import Quantity
from domain.events.terms import COLORS, MANA_TYPES
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.forms import ACTION, CLAUSE, verb
from domain.oracle.grammar.numbers import TERM, generic_mana, scaled
from domain.oracle.syntax import Category, require, series

ANY_COLOR = Spelled(tuple(COLORS))

Category[str]("one mana").words({f"{{{type}}}": type for type in MANA_TYPES} | {"colorless mana": "C"})
Category[str]("plain mana").add("<one mana> [<plain mana>]", lambda first, rest: first + (rest or ""))
series("mana choices", "plain mana", ", or|or|,")

KIND = Category[m.ManaKind]("mana kind")
KIND.words({"any [one] color": ANY_COLOR, "(the chosen|that) color": m.ChosenColor()})
KIND.words({"any color in your commander 's color identity": m.CommanderIdentity()})
KIND.words({"any type that (land|permanent|artifact token) produced": m.Produced()})
KIND.words({"any of the exiled cards ' colors": m.ColorsOf(Linked(Relation.EXILED))})
KIND.add(
    "any <:color|type> that <some> could produce",
    lambda k, what: m.CouldProduce(what, COLORS if k == "color" else MANA_TYPES),
)
KIND.add("any of <object's> colors", m.ColorsOf)
KIND.add("any color among <description>", m.ColorsOf)

ADDED = Category[AddMana]("added mana")
ADDED.add("<mana choices>", lambda choices: AddMana(Spelled(choices)))
ADDED.add("<one mana> or one mana of the chosen color", lambda type: AddMana(m.ChosenColor(type)))
ADDED.add("<number> <one mana>", lambda count, type: AddMana(Spelled((type,)), count))
ADDED.add("X <one mana> or X <one mana>", lambda *types: AddMana(Spelled(types), X()))
ADDED.add("an amount of <one mana> equal to <amount>", lambda type, count: AddMana(Spelled((type,)), count))
ADDED.add("<number> mana of <mana kind>", lambda count, kind: AddMana(kind, count))
ADDED.add("<number> mana in any combination of colors", lambda count: AddMana(ANY_COLOR, count, mixed=True))
ADDED.add(
    "<number> mana in any combination of <one mana> [, <one mana> ,] and/or <one mana>",
    lambda count, *types: AddMana(Spelled(tuple(filter(None, types))), count, mixed=True),
)
ADDED.add("an amount of mana of <mana kind> equal to <amount>", AddMana)
ADDED.words({"two mana of different colors": AddMana(Spelled(tuple(map("".join, combinations(COLORS, 2)))))})
verb("add [an additional] <added mana>", lambda added: added)
ACTION.add(
    "for each color among (<description>|the <among>) , add one mana of that color",
    lambda what: AddMana(m.EachColor(what)),
)
CONDITION.add(
    "<particular> shares a color with the mana that land produced", lambda what: Fits(what, (m.OfColorProduced(),))
)
ACTION.words(
    {
        "choose a color . add an amount of mana of that color equal to your devotion to that color": AddMana(
            m.ByDevotion()
        )
    }
)

verb("pay <mana>", lambda mana: (m.PayX if "{X}" in mana else m.PayMana)(mana))
verb("pay mana equal to <amount>", lambda amount: m.PayMana("{1}", amount))
verb("pay any amount of <symbol>", m.PayAnyAmount)
verb("pay twice {X}", lambda: m.PayMana("{1}", Product(Number(2), X())))
verb(
    "pay <mana> and <integer> life",
    lambda mana, life: require("{X}" not in mana) or m.PayCost(Cost(mana, (PayLife(Number(life)),))),
)
CLAUSE.words(
    {"(starting with you , each player|each player starting with you) may pay any amount of mana": m.JoinForces()}
)
TERM.words({"the total amount of mana paid this way": ThatMuch(Quantity.RESULT)})

verb("pay {X} , where X is less than or equal to <amount>", lambda most: m.PayX("{X}", most))
verb("pay any amount of mana", lambda: m.PayAnyAmount("{1}"))
verb(
    "pay <symbol> plus an additional <symbol> for each <counted>",
    lambda base, more, each: m.PayMana("{1}", Sum(generic_mana(base), scaled(generic_mana(more), each))),
)

ADDED.add("mana equal to <object's> mana cost", lambda of: AddMana(m.CostOf(of)))

ACTION.words({"note the color of that mana": NoteColorAdded()})
