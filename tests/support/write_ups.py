"""Writes up sessions for one client, with a sorter that is told what each sentence is."""

from dataclasses import dataclass

from core.chart.clients import client_view
from core.domain.vocabulary import Status
from core.workflows import write_up
from core.workflows.write_up import Decide
from tests.support.records import Records


@dataclass
class Course:
    records: Records
    client_id: str

    def run(self, use_case, *arguments, **options):
        return self.records.vault.run(use_case, *arguments, **options)

    def session(self, recap, ago=0, confirm=True, **options):
        text = self.records.toolkit.sorter.taught(recap)
        session_id = self.records.session(self.client_id, text, ago, again=True, **options)
        if confirm:
            self.confirm_the_rest(session_id)
        return session_id

    def proposals(self, session_id):
        return self.run(write_up.proposals_in, session_id)

    def confirm_the_rest(self, session_id):
        steps = write_up.confirming_the_rest(self.proposals(session_id))
        self.run(write_up.take_steps, session_id, steps)

    def decide(self, session_id, title, status=Status.CONFIRMED, **changes):
        key = next(each.key for each in self.proposals(session_id) if each.title.startswith(title))
        self.run(write_up.take_steps, session_id, [Decide(key, status, **changes)])

    def note(self, session_id):
        sections = self.run(write_up.write_up_of, session_id).note.sections
        return {s.title: [entry.text for entry in s.entries] for s in sections if s.entries}

    @property
    def details(self):
        return self.run(client_view, self.client_id).details

    @property
    def brief(self):
        return self.records.brief(self.client_id)
