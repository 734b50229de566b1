"""Manual steps. Each line says who did what; the lines after it say what came of that."""

from domain.events import by_hand as e
from domain.events.objects import Verb
from domain.events.terms import Zone
from projections.history.registry import tells, untold
from projections.history.sentences import Sentence, ViewedState, counted, say
from projections.view import Mention, Topic, Words

untold(e.LeftToHand)


@tells(Topic.BY_HAND)
def card_assisted(viewed: ViewedState, event: e.CardAssisted) -> Sentence:
    card = viewed.sight.named(event.card.shown(None))
    return say("From here on ", card, " is played by hand. Any lasting effects of it have ended")


@tells(Topic.BY_HAND)
def step_taken(viewed: ViewedState, event: e.StepTaken) -> Sentence:
    player = viewed.name(event.player)
    who: Words = ("Judge ", Mention(event.judge), ", for ", player, ": ") if event.judge else (player, ", by hand: ")
    first, rest = viewed.name(event.objects[0]), viewed.names(event.objects[1:])
    return say(*who, *_deed(viewed, event.step, viewed.names(event.objects), first, rest))


def _deed(viewed: ViewedState, step: e.HandStep, all_: Words, first: Mention, rest: Words) -> Words:
    match step:
        case e.Announce():
            return "puts an ability of ", first, " on the stack"
        case e.Play(mana):
            return "plays ", first, "" if mana is None else f" for {mana or '{0}'}"
        case e.Put():
            return ("moves ", *all_, _whither(step)) if step.verb is Verb.PUT else (f"{step.verb}s ", *all_)
        case e.Take(count, to):
            return f"moves the top {counted(count, 'card')} of ", *all_, "'s library", _whither(to)
        case e.Search(zone, most, to, top):
            place = f"the top {counted(top, 'card')} of " if top else ""
            verb: Words = ("has ", first, " choose from ") if step.theirs else ("looks through ",)
            return *verb, place, first, f"'s {zone}, to move {'' if step.theirs else 'up to '}{most}{_whither(to)}"
        case e.Look(top, reveal):
            place = f"the top {counted(top, 'card')} of " if top else ""
            return "reveals " if reveal else "looks at ", place, first, "'s library" if top else "'s hand"
        case e.Reveal():
            return "reveals ", *all_
        case e.Shuffle():
            return "shuffles ", first, "'s library"
        case e.Draw(count):
            return "has ", first, f" draw {counted(count, 'card')}"
        case e.Life(change):
            return "has ", *all_, f" {'gain' if change > 0 else 'lose'} {abs(change)} life"
        case e.Damage(amount):
            return "has ", first, f" deal {amount} damage to ", *rest
        case e.Counters(kind, change):
            counters = counted(abs(change), f"{kind} counter")
            return f"puts {counters} on " if change > 0 else f"removes {counters} from ", *all_
        case e.Tokens(count):
            return f"creates {counted(count, 'token')} for ", *all_
        case e.Copy(count):
            return "copies ", first, "" if count == 1 else f" {count} times"
        case e.Tap(untap):
            return "untaps " if untap else "taps ", *all_
        case e.AddMana(mana):
            return f"adds {mana} with ", first
        case e.Pay(mana):
            return f"pays {mana} for ", first
        case e.Resize(power, toughness, base, lasting):
            size = f" base power and toughness {power}/{toughness}" if base else f" {power:+}/{toughness:+}"
            return "gives ", *all_, size, _until(lasting)
        case e.Grant(ability, lose, lasting):
            return "has ", *all_, " lose “" if lose else " gain “", Mention(ability), "”", _until(lasting)
        case e.Control(player, lasting):
            return "gives ", viewed.name(player), " control of ", *all_, _until(lasting)
        case e.Restore():
            return "ends the manual effects on ", *all_
        case e.Attach():
            return ("attaches ", first, " to ", *rest) if rest else ("unattaches ", first)
        case e.TurnOver():
            return "turns ", first, " over"
        case e.Instruct(text):
            return "has ", first, " say “", Mention(text), "”"


def _whither(to: e.Put) -> str:
    if to.zone is Zone.LIBRARY:
        place = "the bottom" if to.depth < 0 else "the top" if not to.depth else f"place {to.depth + 1} from the top"
        return f" to {place} of the library"
    place = {Zone.EXILE: "exile", Zone.COMMAND: "the command zone"}.get(to.zone, f"the {to.zone}")
    return f" to {place}{' tapped' * to.tapped}{' face down' * to.face_down}"


def _until(lasting: bool) -> str:
    return "" if lasting else " until end of turn"
