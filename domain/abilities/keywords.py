"""Keyword abilities that the rules procedures ask about by name. Other keywords stand for abilities spelled out."""

from enum import StrEnum


class Keyword(StrEnum):
    """The value is the ability's text, so an object has a keyword if it is among its abilities."""

    DEATHTOUCH = "Deathtouch"
    DEFENDER = "Defender"
    DOUBLE_STRIKE = "Double strike"
    FIRST_STRIKE = "First strike"
    FLASH = "Flash"
    FLYING = "Flying"
    HASTE = "Haste"
    HORSEMANSHIP = "Horsemanship"
    INDESTRUCTIBLE = "Indestructible"
    INFECT = "Infect"
    LIFELINK = "Lifelink"
    MENACE = "Menace"
    REACH = "Reach"
    SHADOW = "Shadow"
    TRAMPLE = "Trample"
    VIGILANCE = "Vigilance"
    WITHER = "Wither"
