"""All that a bot or another Python client needs to import. docs/bots.md shows how to use it."""

from domain.cards.formats import DeckFormat
from domain.cards.house_rules import DeckRule, HouseRules
from domain.engine.prompts import ActionKind, Picks
from domain.events.terms import CardType, Purpose, Step, Zone
from domain.events.values import Characteristics, Stops
from projections.view import ObjectView, PlayerView, TableView
from server.bots.bot import BOT_STOPS, Bot
from server.client.client import Client
from server.client.witness import Dishonest
from server.model.table_facts import BotLevel, Clock, Settings, Stage
from server.protocol import fairness, judging, lobby, play, replay, table
from server.protocol.frames import Error
from server.protocol.lobby import DeckText
from server.protocol.prompts import Choose, ChooseAction, ChooseNumber, Declare, Divide, WirePrompt
from server.protocol.table import SeatPlan
from server.system.rejections import ErrorCode, Rejected

__all__ = [
    "BOT_STOPS",
    "ActionKind",
    "Bot",
    "BotLevel",
    "CardType",
    "Characteristics",
    "Choose",
    "ChooseAction",
    "ChooseNumber",
    "Client",
    "Clock",
    "DeckFormat",
    "DeckRule",
    "DeckText",
    "Declare",
    "Dishonest",
    "Divide",
    "Error",
    "ErrorCode",
    "HouseRules",
    "ObjectView",
    "Picks",
    "PlayerView",
    "Purpose",
    "Rejected",
    "SeatPlan",
    "Settings",
    "Stage",
    "Step",
    "Stops",
    "TableView",
    "WirePrompt",
    "Zone",
    "fairness",
    "judging",
    "lobby",
    "play",
    "replay",
    "table",
]
