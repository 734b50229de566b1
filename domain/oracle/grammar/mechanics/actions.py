"""Keyword actions (CR 701)."""

from functools import partial

from msgspec.structs import replace

from domain.abilities import changes as ch
from domain.abilities import restrictions as r
from domain.abilities.amounts import ANY_NUMBER, ONE, ZERO, Number, Occurrences, Statistic, Sum, Total
from domain.abilities.casting_restrictions import CantActivate
from domain.abilities.combat_restrictions import CantAttack, CantBlock, Goaded, MayExert
from domain.abilities.conditions import Compares, During
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import Dilemma, May, OneOf, Repeat, Sequence
from domain.abilities.effects.lasting import Delayed, Lasting
from domain.abilities.effects.permanents import AddCounters
from domain.abilities.filters import Comparison, ControlledBy, Is, Not, OfSubtype
from domain.abilities.kinds import Cost, Standing, Triggered
from domain.abilities.node import Amount, Effect, Filter, Selector
from domain.abilities.patterns import Leaves, Performs
from domain.abilities.picks import Chosen
from domain.abilities.relations import Extreme
from domain.abilities.scripts import Script
from domain.abilities.selectors import Actor, Affected, Source, SourceAsSpell, Union, You
from domain.events.terms import Zone
from domain.events.values import Expiry
from domain.mechanics import actions as a
from domain.mechanics.designations import Announce, PerformedWith, Performing
from domain.mechanics.tokens import Endure, Incubate
from domain.mechanics.totals import CollectAnyEvidence, CollectEvidence
from domain.oracle.grammar import forms
from domain.oracle.grammar.costs import PART, paid
from domain.oracle.grammar.descriptions import CREATURE, narrowed
from domain.oracle.grammar.forms import ACTION, CLAUSE, DEED, verb, verbs
from domain.oracle.grammar.happenings import ACTS, DOES, HOLE
from domain.oracle.grammar.instructions import INSTRUCTIONS
from domain.oracle.grammar.keywords import line_of
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.mechanics.defining import about, filled, given, with_texts
from domain.oracle.grammar.nouns import PARTICULAR, HowMany, whole
from domain.oracle.grammar.statics import static
from domain.oracle.pronouns import IT, SUBJECT, Other, Pronoun, Refers, is_plural
from domain.oracle.syntax import require, said

_THEIRS = Objects((CREATURE, ControlledBy(Actor())))


def by_anyone(text: str) -> Effect:
    """The rules define an action for "you", who is whichever player takes it."""
    return said(INSTRUCTIONS, text).substituted(You(), Actor())


def defined(phrase: str, text: str) -> None:
    verb(with_texts(phrase), lambda *values: by_anyone(filled(text, values)))


verb("proliferate [again]", a.Proliferate)
ACTS.words({"proliferate": Performs(HOLE, "proliferate")})
ACTS.add("exert <some>", lambda what: PerformedWith(what, "exert", HOLE))

DEED.words({"(explores|explore)": a.Explore(SUBJECT)})
DEED.add("(connives|connive) [<number>]", lambda count: a.Connive(SUBJECT, count or ONE))
DEED.add("(endures|endure) <number>", lambda count: Endure(SUBJECT, count))
DEED.add("explores , then it explores again", lambda: Sequence((a.Explore(SUBJECT), a.Explore(SUBJECT))))
DEED.add("explores <times>", lambda times: Repeat(a.Explore(SUBJECT), times))

DOES.add("<:explores|connives>", lambda action: PerformedWith(HOLE, action[:-1]))
verb("incubate <number>", Incubate)


@verbs("move <how many> <counters of any kind> from <objects> onto <other things>")
def _move(how_many: HowMany, kind: str, of: Selector, onto: Selector) -> Effect:
    most = how_many[0] or ONE
    require(not is_plural(onto) and (most == ANY_NUMBER or not is_plural(of)))
    return a.MoveCounters(kind or None, of, onto, ZERO if how_many[1] else most, most)


defined("monstrosity <number>", "If ~ isn't monstrous, put $1 +1/+1 counters on ~ and it becomes monstrous.")
defined("populate", "Create a token that's a copy of a creature token you control.")
defined("blight <number>", "Put $1 -1/-1 counters on a creature you control.")


@verbs('support <"number>')
def _support(_: Amount, count: str) -> Effect:
    """CR 701.41a: other than the source, whatever else the ability has named."""
    effect = said(INSTRUCTIONS, f"Put a +1/+1 counter on each of up to {count} other target creatures.")
    return effect.substituted(Other(), Not(Is(Source())))


@verbs('amass <subtype> <"number>')
def _amass(kind: str, _: Amount, count: str) -> Effect:
    """CR 701.47a."""
    return a.Separately(
        by_anyone(
            f"If you don't control an Army creature, create a 0/0 black {kind} Army creature token."
            f" Put {count} +1/+1 counters on an Army creature you control."
            f" If that creature isn't a {kind}, it becomes a {kind} in addition to its other types."
        )
    )


@ACTION('earthbend <"number>')
def _earthbend(_: Amount, count: str) -> Effect:
    """CR 701.66a."""
    animated = said(
        INSTRUCTIONS,
        "Target land you control becomes a 0/0 creature with haste in addition to its other types."
        f" Put {count} +1/+1 counters on it.",
    )
    patterns = tuple(Leaves(IT, to=zone) for zone in (Zone.GRAVEYARD, Zone.EXILE))
    back = said(INSTRUCTIONS, "Return it to the battlefield tapped under your control.")
    return Sequence((animated, Announce("earthbend", IT), Delayed(Triggered(patterns, once=True, script=Script(back)))))


ACTION.add("forage", lambda: Performing("forage", _forage()))


def _forage() -> Effect:
    """CR 701.61a."""
    ways = ("Exile three cards from your graveyard", "Sacrifice a Food")
    return OneOf(tuple(by_anyone(f"{way}.") for way in ways), ways)


_WEAKEST = Chosen(Objects((*_THEIRS.filters, Extreme(False, Statistic.TOUGHNESS, _THEIRS))))
verb("bolster <number>", lambda count: AddCounters("+1/+1", _WEAKEST, count))


def _collect_evidence(total: int) -> Effect:
    return CollectEvidence(whole(Zone.GRAVEYARD, Actor()), Statistic.MANA_VALUE, total)


# It is no general command: after another instruction, nothing could tell in advance whether it can be done.
CLAUSE.add("you may collect evidence <integer>", lambda n: May(_collect_evidence(n), f"collect evidence {n}"))
CLAUSE.add(
    '<players> (face|faces) a villainous choice — <"clauses> , or <"clauses>',
    lambda who, first, a, second, b: Dilemma(who, (first, second), (line_of(a), line_of(b))),
)
forms.ACTS.add("collects evidence <integer>", _collect_evidence)
PART.add("collect evidence <integer>", lambda total: Cost(actions=(_collect_evidence(total),)))


@PART("choose a creature you control or reveal a creature card from your hand")
def _behold(kind: Filter = CREATURE, count: Amount | None = None) -> Cost:
    cards = narrowed(whole(Zone.HAND, Actor()), kind, Not(Is(SourceAsSpell())))
    return Cost(actions=(a.Behold(Chosen(Union((cards, Objects((kind, ControlledBy(Actor()))))), count)),))


PART.add("behold <integer> <subtype>", lambda count, kind: _behold(OfSubtype(kind), Number(count)))
PART.add("behold (a|an) <subtype>", lambda kind: _behold(OfSubtype(kind)))


PART.add("forage", lambda: Cost(actions=(Performing("forage", paid(_forage())),)))
PART.words({"exert ~": Cost(actions=(a.ExertAsCost(),))})
verb("goad <objects>", lambda what: about(what, given(SUBJECT, Expiry.YOUR_NEXT_TURN, Goaded())))
_DETAINED = given(SUBJECT, Expiry.YOUR_NEXT_TURN, CantAttack(), CantBlock(), CantActivate())
verb("detain <objects>", lambda what: about(what, _DETAINED))

_EXERT = Sequence(
    (
        Lasting(Standing(Source(), (r.DoesntUntap(),), During(You())), Expiry.YOUR_NEXT_UNTAP),
        Announce("exert", Source()),
    )
)
_NOT_EXERTED = Compares(Occurrences(PerformedWith(Source(), "exert")), Comparison.EXACTLY, ZERO)
ACTION.words({"exert ~": _EXERT})
LINE.add(
    """[<:if ~ hasn't been exerted this turn ,>] you may exert (~|it) as (it|he|she) attacks ."""
    ' [when you do , <"instructions>]',
    lambda once, _, text: (
        static(Standing(Source(), (MayExert(),), _NOT_EXERTED if once else None)),
        *([f"When you exert ~, {text}"] if text else []),
    ),
)


def _double(what: Selector, which: str, *, triple: bool = False) -> Effect:
    """CR 701.10b-c, 701.11b-c. A sum keeps a negative power, which a product would take for 0."""
    sizes = (Total(size, Affected()) for size in (Statistic.POWER, Statistic.TOUGHNESS))
    power, toughness = (Sum(size, size) if triple else size for size in sizes)
    return given(what, Expiry.END_OF_TURN, ch.ModifySize(power, toughness if "toughness" in which else ZERO))


_DOUBLED = "<:power and toughness|power>"
ACTION.add(f"double <object's> {_DOUBLED} until end of turn", _double)
ACTION.add(f"triple <object's> {_DOUBLED} until end of turn", partial(_double, triple=True))
ACTION.add(f"double the {_DOUBLED} of <objects> until end of turn", lambda which, what: _double(what, which))
verb("double the number of <counters> on <objects>", a.DoubleCounters)
verb("double the number of each kind of counter on <objects>", lambda on: a.DoubleCounters(None, on))
verb("double the number of each kind of counter you have", lambda: a.DoubleCounters(None, You()))
verb("move all <counters of any kind> from <objects> onto <other things>", partial(_move, (ANY_NUMBER, False)))
defined(
    "recruit",
    "Draw a card, then discard a card. If you discarded a nonland card this way,"
    " create a 1/1 white Human Soldier creature token.",
)
verb(
    "fateseal 1",
    lambda: by_anyone(
        "Choose an opponent. Look at the top card of that player's library."
        " You may put that card on the bottom of that library."
    ),
)

CLAUSE.add(
    "you may behold <:a|an> <subtype>",
    lambda article, kind: May(_behold(OfSubtype(kind)).actions[0], f"behold {article} {kind}"),
)

PART.add("collect evidence X , where X is <amount>", lambda x: Cost(actions=(replace(_collect_evidence(0), x=x),)))


PARTICULAR.words({"(the amassed Army|the Army you amassed)": Pronoun(Refers.THAT, "army")})
CLAUSE.words({"you may collect evidence X": May(CollectAnyEvidence(), "collect evidence")})
