import json
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.chart.clients import Details
from core.documents import drafts, editing
from core.domain.dates import long_date
from core.domain.errors import Refusal
from core.domain.packet import Reply
from core.rating.rating import unrated
from core.rating.rubrics import SHIPPED
from core.supervision import names, review_file, reviews, sharing
from core.vault import audit, settings
from core.vault.legal_hold import set_legal_hold
from core.vault.location import Location
from core.vault.vault import Vault
from core.workflows import erasure
from core.workflows.session_removal import move_session
from reports.supervision import supervision_pdf
from tests.support.full_record import add_practice
from tests.support.records import PASSPHRASE, Records, copy_vault, pdf_text, turns

TRAINEE, SUPERVISOR = ("Tam Reyes", "Trainee"), ("Dr Ada Obi", "Clinical psychologist")


@dataclass
class Pair:
    """A trainee with a signed note, and a supervisor with a vault of their own."""

    records: Records
    theirs: Vault
    client_id: str
    session_id: str
    note_id: str = ""

    def run(self, use_case, *arguments, **options):
        return self.records.vault.run(use_case, *arguments, **options)

    def sign(self):
        self.note_id = self.run(drafts.start_note, self.session_id)
        self.run(editing.sign, self.note_id, *TRAINEE, risk_assessment="Zoë will ring Priyanka.")

    def add(self, text):
        self.run(editing.add_addendum, self.note_id, text, *TRAINEE)

    def pack(self, found):
        what = (self.session_id, found.identifiers, unrated(SHIPPED["cbt"]), {}, "")
        return self.run(
            reviews.packet_of_session, *what, with_text=False, note_digest=found.note.digest
        )

    def send(self):
        packet = self.pack(self.run(sharing.shareable_note, self.note_id))
        self.run(reviews.note_sent, packet, self.session_id)
        self.theirs.run(reviews.take_in, packet)
        return packet

    def answer(self, packet, approved=True, comments=None, signer=SUPERVISOR):
        if comments:
            self.theirs.run(reviews.keep_reply, packet.id, Reply(on_the_note=comments))
        returned = self.theirs.run(reviews.with_verdict, packet.id, approved, *signer)
        self.theirs.run(reviews.keep_reply, packet.id, returned.reply)
        return returned

    def take(self, returned):
        self.run(reviews.take_in, returned)
        return self.run(reviews.reviews)[returned.id]

    @property
    def said(self):
        return [each.said for each in self.records.document(self.note_id).cosignatures]


@pytest.fixture
def pair(records, empty_vault, tmp_path):
    client_id = records.client(sharing=True)
    session_id = records.session(client_id, "A quiet week, apart from a row with Bartholomew.")
    location = copy_vault(empty_vault, Location(tmp_path / "supervisor"))
    with closing(Vault.open(location, PASSPHRASE)) as theirs:
        made = Pair(records, theirs, client_id, session_id)
        made.sign()
        yield made


def signed_as(packet, **changes):
    verdict = replace(packet.verdict, signature=replace(packet.verdict.signature, **changes))
    return packet.model_copy(update={"reply": packet.reply.model_copy(update={"verdict": verdict})})


def signings(vault):
    return [(e.subject, e.client) for e in vault.run(audit.recent, 50) if e.action == "sign"]


def test_a_note_goes_without_its_names_its_sources_or_its_id(pair):
    pair.add("Her brother Osgood rang from Leeds.")
    sent = pair.send().model_dump_json()
    secrets = ("Zo", "Priyanka", "Bartholomew", "Osgood", "Leeds", pair.note_id, pair.session_id)
    assert [word for word in secrets if word in sent] == []
    for words in ("will ring [Name", "Her brother [Name", "Tam Reyes"):
        assert words in sent


def test_a_cosignature_is_entered_once_and_logged_in_both_vaults(pair):
    packet = pair.send()
    assert pair.run(reviews.note_standing, pair.session_id) == "With the supervisor."
    pair.run(set_legal_hold, pair.client_id, True)
    returned = pair.answer(packet)
    for file in (returned, returned, pair.answer(packet)):
        assert pair.take(file).standing == "Co-signed"
    assert pair.said == [f"Co-signed by {', '.join(SUPERVISOR)}, {long_date(date.today())}"]
    assert signings(pair.records.vault)[:-1] == [("co-signature", "Zoë Li")]
    assert signings(pair.theirs) == [("co-signature", "")]


def test_a_returned_note_is_answered_by_an_addendum_and_goes_again(pair):
    first = pair.send()
    with pytest.raises(Refusal, match="put right"):
        pair.answer(first, approved=False)
    returned = pair.answer(first, approved=False, comments="Say what you asked about risk.")
    pair.take(returned)
    pair.add("I asked directly.")
    second = pair.send()
    assert [p.lines for p in second.note.passages[-2:]] == [
        ("Say what you asked about risk.",),
        ("I asked directly.",),
    ]
    pair.take(pair.answer(second))
    assert pair.take(returned).standing == "Returned with comments"
    assert [said.partition(" by")[0] for said in pair.said] == [
        "Returned with comments",
        "Co-signed",
    ]


def test_a_note_that_was_added_to_meanwhile_is_not_cosigned_and_the_comments_are_kept(pair):
    returned = pair.answer(pair.send(), comments="Clear.")
    pair.add("She rang later.")
    view = pair.take(returned)
    assert (pair.said, view.standing) == ([], "Not entered on the note")
    assert ("addendum" in view.obstacle, view.packet.verdict.comments) == (True, "Clear.")


def test_a_cosignature_does_not_cover_a_later_addendum(pair):
    returned = pair.answer(pair.send())
    pair.take(returned)
    pair.add("She rang later.")
    assert pair.take(returned).standing == "Co-signed"
    (said,) = pair.said
    assert said.endswith("before a later addendum")


def test_a_retracted_note_is_not_cosigned_nor_is_the_one_that_took_its_place(pair):
    returned, retracted = pair.answer(pair.send()), pair.note_id
    pair.run(editing.retract, retracted, "Wrong day", *TRAINEE)
    with pytest.raises(Refusal, match="retracted"):
        pair.send()
    pair.sign()
    view = pair.take(returned)
    assert (view.standing, pair.said) == ("Withdrawn", [])
    assert pair.records.document(retracted).cosignatures == []
    assert "will ring" not in pdf_text(supervision_pdf(view.packet, pair.run(settings.load)))


def test_a_note_whose_session_moved_is_neither_cosigned_nor_sent(pair):
    returned = pair.answer(pair.send())
    pair.run(move_session, pair.session_id, pair.records.client("Bo Other", sharing=True))
    with pytest.raises(Refusal, match="has been deleted"):
        pair.take(returned)
    assert pair.said == []
    with pytest.raises(Refusal, match="moved to another client"):
        pair.send()


def test_a_cosigned_note_is_erased_with_its_client_and_its_file_brings_nothing_back(pair):
    returned = pair.answer(pair.send())
    pair.take(returned)
    erasure.erase_client(pair.records.vault, pair.client_id)
    with pytest.raises(Refusal, match="has been deleted"):
        pair.take(returned)
    assert pair.run(reviews.reviews) == {}


def test_a_note_goes_after_its_text_was_dropped(pair):
    pair.run(erasure.drop_session_text, pair.client_id)
    assert pair.take(pair.answer(pair.send())).standing == "Co-signed"


def test_a_draft_does_not_go_and_nor_does_a_note_without_consent(pair):
    session_id = pair.records.session(pair.records.client("Bo Other"), "Slept well.")
    note_id = pair.run(drafts.start_note, session_id)
    with pytest.raises(Refusal, match="Only a signed"):
        pair.run(sharing.shareable_note, note_id)
    pair.run(editing.sign, note_id, *TRAINEE)
    with pytest.raises(Refusal, match="agreed to sharing"):
        pair.run(sharing.shareable_note, note_id)


def test_only_what_was_previewed_goes(pair):
    previewed = pair.run(sharing.shareable, pair.session_id)
    pair.add("Osgood rang.")
    with pytest.raises(Refusal, match="changed since this preview"):
        pair.pack(previewed)


def test_nobody_cosigns_their_own_note(pair):
    packet = pair.send()
    with pytest.raises(Refusal, match="Only the supervisor"):
        pair.run(reviews.with_verdict, packet.id, True, *SUPERVISOR)
    with pytest.raises(Refusal, match="person who wrote it"):
        pair.answer(packet, signer=("Dr. REYES,  tam", "Supervisor"))
    view = pair.take(signed_as(pair.answer(packet), name="Tam Reyes"))
    assert ("person who wrote it" in view.obstacle, pair.said) == (True, [])


def test_a_reply_to_other_words_or_an_outdated_reply_is_refused(pair):
    returned = pair.answer(pair.send())
    other = replace(returned.note, passages=returned.note.passages[1:])
    with pytest.raises(Refusal, match="that you sent"):
        pair.take(returned.model_copy(update={"note": other}))
    pair.take(returned)
    with pytest.raises(Refusal, match="later reply"):
        pair.take(signed_as(returned, at=returned.verdict.signature.at - timedelta(hours=1)))
    assert len(pair.said) == 1


def test_only_a_file_with_a_note_needs_the_second_version(pair, tmp_path):
    file, returned = tmp_path / "review", pair.answer(pair.send())
    for packet, version in ((returned, 2), (add_practice(pair.records), 1)):
        file.write_bytes(review_file.sealed(packet, PASSPHRASE))
        assert json.loads(file.read_text())["version"] == version
        assert review_file.unsealed(file, PASSPHRASE) == packet
    file.write_bytes(review_file.sealed(signed_as(returned, name=" "), PASSPHRASE))
    with pytest.raises(Refusal, match="damaged"):
        review_file.unsealed(file, PASSPHRASE)


def test_shorthand_scales_and_drugs_are_no_names_but_the_clients_initials_are():
    note = turns("Pt denies SI and SH. Her PHQ-9 is 14 on Sertraline 50 mg. Saw Max, Min and JB.")
    assert names.identifiers(note, Details("Sara Hale", True)) == ["SH", "Max", "Min", "JB"]


@given(st.lists(st.text("abcdefgÉéñ", min_size=3, max_size=8), min_size=1, max_size=3))
def test_a_name_is_the_same_under_a_title_in_capitals_or_turned_round(words):
    name = " ".join(words)
    assert names.is_same_person(name, f"Dr. {', '.join(reversed(words)).upper()}")
    assert not names.is_same_person(name, f"{name} Obi")
