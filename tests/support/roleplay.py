"""Short ways to talk to a simulated client."""

from core.domain.roleplay import Roleplay
from core.practice.cases.case_files import shipped_cases
from core.practice.client import replying


class Talk:
    def __init__(self, toolkit, case="dennis", trust=None, writer=None, **options):
        self.toolkit, self.writer = toolkit, writer
        self.listener = str
        self.roleplay = Roleplay.first(shipped_cases()[case], **options)
        self.case = self.roleplay.case
        if trust is not None:
            self.roleplay.start.trust = trust

    @property
    def state(self):
        return self.roleplay.state

    def say(self, *lines):
        for line in lines:
            self.roleplay.exchanges.append(
                replying.respond(self.roleplay, line, self.toolkit, self.writer, self.listener)
            )
        return self.roleplay.exchanges[-1]

    def trust_moved_by(self, line):
        before = self.state.trust
        return self.say(line).state.trust - before

    def next_week(self):
        self.roleplay = replying.next_session(self.roleplay)
