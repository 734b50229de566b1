from typing import get_args

from domain.events.table import TableEvent
from domain.state.fold.registry import only_history

only_history(*get_args(TableEvent))
