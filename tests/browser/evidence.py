"""What a player takes away from a finished game."""

from server.audit.auditor import audit
from server.audit.findings import Voucher
from server.audit.receipts import read_receipts
from server.trust.tape import Tape
from tests.browser.clicks import button, saved


def assert_in_agreement(tape, receipts):
    """The tape passes its audit, and has every move for which the browser was given a receipt."""
    report = audit(Tape.read(tape), "game", read_receipts(receipts))
    assert (report.ok, report.problems, report.vouched_by) == (True, [], [Voucher.RECEIPTS])


async def passes_its_audit(page):
    """With the files that the result offers."""
    tape, receipts = [await saved(page, button(page, name).click()) for name in ("Download tape", "Receipts")]
    assert_in_agreement(await tape.path(), await receipts.path())
