"""All that a bot or another Python client needs to import. docs/bots.md shows how to use it."""

from domain.cards.formats import DeckFormat
from domain.events.terms import Purpose
from domain.events.values import Stops
from projections.view import TableView
from server.bots.bot import BOT_STOPS, Bot
from server.client.client import Client
from server.model.table_facts import Clock, Settings
from server.protocol.lobby import DeckText
from server.protocol.prompts import WirePrompt
from server.protocol.table import SeatPlan
from server.system.rejections import ErrorCode, Rejected

__all__ = [
    "BOT_STOPS",
    "Bot",
    "Client",
    "Clock",
    "DeckFormat",
    "DeckText",
    "ErrorCode",
    "Purpose",
    "Rejected",
    "SeatPlan",
    "Settings",
    "Stops",
    "TableView",
    "WirePrompt",
]
