from domain.events import objects, players, turn
from projections.history.registry import tells, untold
from projections.history.sentences import Sentence, ViewedState, say
from projections.view import Topic

untold(turn.PhasesSkipped)


@tells(Topic.CARDS)
def turned_face_up(viewed: ViewedState, event: objects.TurnedFaceUp) -> Sentence:
    return say(viewed.name(event.object), " is turned face up")


@tells(Topic.CARDS)
def turned_face_down(viewed: ViewedState, event: objects.TurnedFaceDown) -> Sentence:
    return say(viewed.name(viewed.state.object(event.object).controller), "'s permanent is turned face down")


@tells(Topic.CARDS)
def bestow_ended(viewed: ViewedState, event: objects.BestowEnded) -> Sentence:
    return say(viewed.name(event.object), " is no longer an Aura")


@tells(Topic.CARDS)
def phased_out(viewed: ViewedState, event: objects.PhasedOut) -> Sentence:
    return Sentence((), [viewed.name(event.object)], (" phases out",), (" phase out",))


@tells(Topic.CARDS)
def phased_in(viewed: ViewedState, event: objects.PhasedIn) -> Sentence:
    return Sentence((), [viewed.name(event.object)], (" phases in",), (" phase in",))


@tells(Topic.CARDS)
def designated(viewed: ViewedState, event: players.Designated) -> Sentence | None:
    news = {
        "monarch": " becomes the monarch",
        "speed": f"'s speed is {event.level}",
        "The Ring": " is tempted by the Ring",
    }
    told = event.level and event.title != "initiative"  # Taking it is an action, which has its own line.
    return say(viewed.name(event.player), news.get(event.title, f" gets the {event.title}")) if told else None


@tells(Topic.CARDS)
def coin_flipped(viewed: ViewedState, event: players.CoinFlipped) -> Sentence:
    if event.heads is not None:
        return say(viewed.name(event.player), f" flips a coin: {'heads' if event.heads else 'tails'}")
    return say(viewed.name(event.player), f" {'wins' if event.won else 'loses'} a coin flip")


@tells(Topic.CARDS)
def die_rolled(viewed: ViewedState, event: players.DieRolled) -> Sentence:
    working = f"{event.result - event.modifier} {event.modifier:+} = " if event.modifier else ""
    return say(viewed.name(event.player), f" rolls a d{event.sides}: {working}{event.result}")


@tells(Topic.CARDS)
def turn_skipped(viewed: ViewedState, event: turn.TurnSkipped) -> Sentence:
    return say(*viewed.team_does(event.player, " skips a turn", " skip a turn"))


@tells(Topic.CARDS)
def turn_order_reversed(viewed: ViewedState, event: turn.TurnOrderReversed) -> Sentence:
    return say("The turn order is reversed")


@tells(Topic.CARDS)
def day_or_night_began(viewed: ViewedState, event: turn.DayOrNightBegan) -> Sentence:
    return say(f"It becomes {'night' if event.night else 'day'}")
