"""Keyword abilities that the rules procedures ask about by name. Other keywords stand for abilities spelled out."""

from enum import StrEnum


class Keyword(StrEnum):
    """The value is the ability's text, so an object has a keyword if it is among its abilities."""

    ASCEND = "Ascend"
    CONVOKE = "Convoke"
    DAYBOUND = "Daybound"
    DEATHTOUCH = "Deathtouch"
    DEFENDER = "Defender"
    DELVE = "Delve"
    DOUBLE_STRIKE = "Double strike"
    FIRST_STRIKE = "First strike"
    FLASH = "Flash"
    FLYING = "Flying"
    FUSE = "Fuse"
    HASTE = "Haste"
    HORSEMANSHIP = "Horsemanship"
    IMPROVISE = "Improvise"
    INDESTRUCTIBLE = "Indestructible"
    INFECT = "Infect"
    LIFELINK = "Lifelink"
    MENACE = "Menace"
    NIGHTBOUND = "Nightbound"
    PHASING = "Phasing"
    REACH = "Reach"
    SHADOW = "Shadow"
    START_YOUR_ENGINES = "Start your engines!"
    TRAMPLE = "Trample"
    VIGILANCE = "Vigilance"
    WITHER = "Wither"
