"""What a session would put in the record. Each proposal is decided with one key."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.chart.proposals import Proposal
from core.domain.instruments import Instruments
from core.domain.vocabulary import DISTORTIONS, SEVERITY_ANCHORS, RiskState, Status
from core.workflows.write_up import Decide, Step, WriteUp, confirming_the_rest
from desktop.shared.lanes import Job
from desktop.shared.widgets.basics import STRETCH, Button, Label, column, on_key, row
from desktop.shared.widgets.lists import Item, ItemList
from desktop.write_up.proposal_form import ProposalForm

TakeSteps = Callable[[Sequence[Step]], Job[Any]]

_OTHER_TYPE_KEYS = "AB"
_TONES = {Status.SUGGESTED: "caution", Status.CONFIRMED: "accent", Status.DISMISSED: "muted"}


class ProposalsPanel(QWidget):
    # The span that the chosen proposal came from.
    pointed = Signal(object)

    def __init__(self, take: TakeSteps, empty: str) -> None:
        super().__init__()
        self._take = take
        self._proposals: list[Proposal] = []
        self._techniques: dict[str, str] = {}
        self._instruments: Instruments = {}
        self.list, self.notice = ItemList("For the record", empty), Label(kind="caution")
        self._advice, self._not_done = Label(kind="muted"), Label(kind="muted")
        actions: dict[tuple[str, str], Callable[[], None]] = {
            ("Confirm", "C"): partial(self._decide, Status.CONFIRMED),
            ("Change", "R"): self._change,
            ("Dismiss", "D"): partial(self._decide, Status.DISMISSED),
        }
        self._buttons = [Button(f"{title} ({key})", act) for (title, key), act in actions.items()]
        self._rest = Button("Confirm the rest", self.confirm_the_rest)
        self._rest.setToolTip("Ctrl+Enter")
        for (_, key), action in actions.items():
            on_key(self.list, key, action)
        for level in SEVERITY_ANCHORS:
            on_key(self.list, str(level), partial(self._set_severity, level))
        for place, key in enumerate(_OTHER_TYPE_KEYS):
            on_key(self.list, key, partial(self._confirm_as_other, place))
        self.footer = row(self._rest, STRETCH, spacing=5)
        buttons = row(*self._buttons, STRETCH, spacing=5)
        above = (self.notice, self._not_done)
        self.setLayout(
            column(*above, (self.list, 1), self._advice, buttons, self.footer, spacing=6)
        )
        self.list.chosen.connect(self._point)
        self.list.clicked.connect(self._point)
        self.list.itemDoubleClicked.connect(lambda _: self._change())
        self.notice.hide()
        self._not_done.hide()
        self._explain()

    def show_proposals(self, write_up: WriteUp | None) -> None:
        known = {each.key for each in self._proposals}
        self._proposals = write_up.proposals if write_up else []
        self._techniques = write_up.techniques if write_up else {}
        self._instruments = write_up.instruments if write_up else {}
        not_done = "; ".join(write_up.not_done if write_up else ())
        self._not_done.say(not_done and f"Planned, and not found here: {not_done}.")
        # A risk that has just appeared is brought into view, unless keys are being pressed here.
        new_risks = (each.key for each in self._proposals if each.risk and each.key not in known)
        self.list.fill(
            list(map(_item, self._proposals)),
            None if self.list.hasFocus() else next(new_risks, None),
        )
        self._explain()

    def confirm_the_rest(self) -> None:
        """Confirms the proposals that can go together, then moves to one to be decided alone."""
        if steps := confirming_the_rest(self._proposals):
            self._take(steps)
        self._go_on(-1, lambda each: not each.goes_with_the_rest)

    def _chosen(self) -> Proposal | None:
        return self._proposals[self.list.currentRow()] if self.list.currentRow() >= 0 else None

    def _decide(self, status: Status) -> None:
        if (proposal := self._chosen()) is None:
            return
        if status is Status.CONFIRMED and proposal.is_in_doubt and not proposal.findings:
            self._change()
        else:
            self._take([Decide(proposal.key, status)])
            self._go_on(self.list.currentRow())

    def _go_on(self, after: int, fits: Callable[[Proposal], bool] = lambda _: True) -> None:
        later = list(enumerate(self._proposals))[after + 1 :]
        waiting = (place for place, each in later if each.status is Status.SUGGESTED and fits(each))
        self.list.setCurrentRow(next(waiting, self.list.currentRow()))
        self.list.setFocus()

    def _change(self) -> None:
        if proposal := self._chosen():
            ProposalForm(
                self, proposal, self._techniques, lambda step: self._take([step]), self._instruments
            )

    def _set_severity(self, level: int) -> None:
        if (proposal := self._chosen()) and proposal.findings:
            self._take([Decide(proposal.key, proposal.status, severity=level)])

    def _confirm_as_other(self, place: int) -> None:
        if (proposal := self._chosen()) and (others := _other_types(proposal)[place:]):
            self._take([Decide(proposal.key, Status.CONFIRMED, kind=others[0])])
            self._go_on(self.list.currentRow())

    def _point(self) -> None:
        self._explain()
        if (proposal := self._chosen()) and proposal.quotes:
            self.pointed.emit(proposal.quotes[0].span)

    def _explain(self) -> None:
        proposal = self._chosen()
        for button in self._buttons:
            button.setEnabled(proposal is not None)
        self._rest.setEnabled(any(each.goes_with_the_rest for each in self._proposals))
        self._advice.say(_advice(proposal) if proposal else "")


def _advice(proposal: Proposal) -> str:
    if _is_a_check(proposal):
        return "This may be nothing. Confirming opens a risk item, and dismissing settles it."
    if proposal.risk:
        return "A risk is decided by itself. Dismissing closes it as a false alarm."
    if proposal.caution:
        return proposal.caution
    if level := _severity(proposal):
        keyed = zip(_OTHER_TYPE_KEYS, _other_types(proposal), strict=False)
        others = ", or ".join(f"{DISTORTIONS[kind].name.lower()} ({key})" for key, kind in keyed)
        offer = f"Or confirm as {others}. " if others else ""
        return f"{offer}Severity {level}: {SEVERITY_ANCHORS[level]}. Keys 1–5 change it."
    return ""


def _is_a_check(proposal: Proposal) -> bool:
    return proposal.risk is not None and proposal.risk.state is RiskState.CHECK


def _other_types(proposal: Proposal) -> tuple[str, ...]:
    return proposal.findings[0].others if proposal.findings and not proposal.is_in_doubt else ()


def _severity(proposal: Proposal) -> int:
    return max((finding.severity for finding in proposal.findings), default=0)


def _item(proposal: Proposal) -> Item:
    standing, tone = str(proposal.status), _TONES[proposal.status]
    if proposal.is_in_doubt and proposal.status is Status.SUGGESTED:
        standing = "words changed" if proposal.findings else "which day?"
    if proposal.risk and proposal.status is not Status.DISMISSED:
        standing, tone = "to decide" if proposal.status is Status.SUGGESTED else standing, "alert"
    if proposal.caution:
        standing = "is it safe?"
    if _is_a_check(proposal):
        tone = "caution"
    level = _severity(proposal)
    badge = f"{level} · {standing}" if level else standing
    return Item(proposal.key, proposal.title, proposal.detail, badge, tone)
