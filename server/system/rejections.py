"""Why a request is turned down. A request that is turned down changes nothing."""

from enum import StrEnum


class ErrorCode(StrEnum):
    MALFORMED = "malformed"
    """Not JSON, or not one of the requests."""
    RATE_LIMITED = "rate_limited"
    NO_SUCH_TABLE = "no_such_table"
    NO_SUCH_TOURNAMENT = "no_such_tournament"
    NO_SUCH_PLAYER = "no_such_player"
    NO_SUCH_DECK = "no_such_deck"
    UNPLAYABLE_DECK = "unplayable_deck"
    """`check_deck` gives all the reasons."""
    DECK_CHANGED = "deck_changed"
    """A saved deck is not at the revision that the request names."""
    BAD_SEARCH = "bad_search"
    BAD_INVITATION = "bad_invitation"
    BAD_TOKEN = "bad_token"
    BAD_KEY = "bad_key"
    SIGNED_OUT = "signed_out"
    BAD_CODE = "bad_code"
    """A recovery code, or an invitation to the server."""
    NAME_TAKEN = "name_taken"
    BANNED = "banned"
    NOT_INVITED = "not_invited"
    REMOVED = "removed"
    """Sent unasked: the table's host has taken your seat away, or a moderator has closed the table."""
    NOT_IDENTIFIED = "not_identified"
    TABLE_FULL = "table_full"
    NOT_JOINED = "not_joined"
    """The socket is at no table."""
    FORBIDDEN = "forbidden"
    """A spectator tried to play, or somebody asked to see what they may not."""
    NOT_NOW = "not_now"
    """Such as an answer before the game has begun, or a second nonce."""
    GAME_OVER = "game_over"
    OUT_OF_TURN = "out_of_turn"
    STALE_PROMPT = "stale_prompt"
    ILLEGAL_ANSWER = "illegal_answer"
    CAUTION = "caution"
    """A `careful` answer looks like a slip. The message is for the player, who may insist."""
    ENGINE_FAULT = "engine_fault"
    """The rules engine failed on a move, which was dropped. Everybody at the table is told."""
    UNAVAILABLE = "unavailable"
    """The store or the server failed. Join again."""


JOIN_AGAIN = "the server could not store or load this table; no accepted move is lost, so join again"


class Rejected(Exception):
    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can come from a worker process."""
        return Rejected, (self.code, str(self))
