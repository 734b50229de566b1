"""From the ids by which a viewer knows objects to those of the log."""

from collections.abc import Sequence

from domain.events.terms import Entity, is_player
from projections.view import ViewId
from projections.viewer import Viewer
from server.system.rejections import ErrorCode, Rejected


def entities(viewer: Viewer, ids: Sequence[ViewId]) -> tuple[Entity, ...]:
    """Only what is on that viewer's table can be named."""
    if any(not is_player(id) and id not in viewer.view.objects for id in ids):
        raise Rejected(ErrorCode.ILLEGAL_ANSWER, "something that it names is no longer there")
    wanted = set(ids)
    found = {known: id for id, known in viewer.sight.ids.items() if known in wanted}
    return tuple(id if is_player(id) else found[id] for id in ids)
