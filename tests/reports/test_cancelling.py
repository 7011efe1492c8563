from datetime import date
from itertools import count

import pytest

from core.domain.settings import Settings
from core.supervision.hours import Spent
from desktop.shared import exporting
from desktop.supervision import exports as supervision_exports
from models.errors import Cancelled
from reports.supervision import hours_pdf
from tests.support.full_record import add_full_record, add_practice
from tests.support.records import pdf_text


def reports_made_by(work):
    steps = []
    work(lambda step, done, total: steps.append(step))
    return steps


def cancelled_from(report):
    made = count()

    def progress(step, done, total):
        if next(made) >= report:
            raise Cancelled

    return progress


def test_every_pdf_renders_without_the_vault_and_stops_at_any_step(records, vault, caplog):
    client_id, packet = add_full_record(records), add_practice(records)
    printables = [
        vault.run(exporting.briefs, [client_id, client_id]),
        vault.run(exporting.course_summary, client_id, sources=True),
        vault.run(supervision_exports.supervision, packet),
        vault.run(supervision_exports.hours),
    ]
    vault.close()
    for printable in printables:

        def work(progress, printable=printable):
            return exporting.protected(printable.render(progress), "sésame", progress)

        steps = reports_made_by(work)
        assert {*steps} == {"Laying out", "Drawing", "Finishing"}
        for report in {*map(steps.index, steps), *range(0, len(steps), len(steps) // 8)}:
            with pytest.raises(Cancelled):
                work(cancelled_from(report))
        assert "Confidential" in pdf_text(printable.render().data)
    assert not caplog.records


@pytest.mark.parametrize("unit", ["word ", "x" * 40, "\n"])
def test_one_long_entry_can_be_stopped_part_way(unit):
    log = [Spent(None, date.today(), "Study", 30, unit * 1000)]
    steps = reports_made_by(lambda progress: hours_pdf(log, Settings(), progress))
    assert steps.count("Laying out") > 100
