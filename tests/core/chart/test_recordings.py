from contextlib import closing
from datetime import date

import numpy as np
import pytest

from core.chart import recordings
from core.documents import drafts, editing
from core.reading.speech.whole_sound import turns_in
from core.vault import backups, settings, tape_files
from core.vault.legal_hold import OnHold, set_legal_hold
from core.vault.vault import Vault
from core.workflows import erasure
from core.workflows.export.record_file import export_record
from core.workflows.session_removal import delete_session, move_session
from core.workflows.transcribing import Transcription
from models.progress import quietly
from models.speech.values import RATE
from tests.support.hearing import ToneEars
from tests.support.records import PASSPHRASE


class Recorded:
    def __init__(self, records):
        self.vault, self.ears = records.vault, ToneEars()
        self.client_id = records.client(recording=True)
        self.session_id = records.session(self.client_id, "A quiet week.")
        self.recording = self.vault.run(recordings.begin, self.client_id)
        self.tape = self.recording.tape(self.vault.location.tapes)
        self.tape.add_sound(self.ears.say("Xyzzy said hello. " * 200))
        self.vault.run(recordings.attach, self.recording.id, self.session_id)

    @property
    def files(self):
        return sorted(self.vault.location.tapes.iterdir())

    def transcribe(self):
        (work := Transcription(self.tape, "")).finish(self.ears, quietly)
        return " ".join(turn.text for turn in turns_in(work.heard)).split()

    def sign(self):
        note = self.vault.run(drafts.start_note, self.session_id)
        self.vault.run(editing.sign, note, "Ana Rao", "Therapist")


@pytest.fixture
def recorded(records):
    return Recorded(records)


def test_there_is_no_recording_without_consent(records, vault):
    with pytest.raises(recordings.NoConsent):
        vault.run(recordings.begin, records.client())


def test_neither_sound_nor_words_are_on_the_disk_in_the_clear_nor_in_a_backup(recorded, tmp_path):
    recorded.transcribe()
    stored = b"".join(file.read_bytes() for file in recorded.files)
    assert b"Xyzzy" not in stored and recorded.tape.sound(0, 0.01).tobytes() not in stored
    backups.back_up(recorded.vault, tmp_path / "copy")
    assert (tmp_path / "copy").stat().st_size < len(stored) / 4
    exported = recorded.vault.run(export_record, recorded.client_id, with_private_notes=True)
    assert recorded.recording.key.hex().encode() not in exported


def test_a_crash_that_tears_both_files_costs_no_word_and_repeats_none(recorded):
    Transcription(recorded.tape, "").advance(recorded.ears, is_growing=True)
    for file in recorded.files:
        file.write_bytes(file.read_bytes() + b"\0\0\1\0 torn")
    recorded.tape.add_sound(recorded.ears.say("And goodbye."))
    assert recorded.transcribe() == recorded.ears.words


def test_any_stretch_reads_back_as_it_was_recorded(recorded):
    sound, start = np.arange(3 * RATE).astype(np.int16), recorded.tape.seconds
    recorded.tape.add_sound(sound)
    assert (recorded.tape.sound(start + 0.5, start + 9) == sound[RATE // 2 :]).all()


@pytest.mark.parametrize(
    "act",
    [
        Recorded.sign,
        lambda it: it.vault.run(delete_session, it.session_id),
        lambda it: it.vault.run(erasure.drop_session_text, it.client_id),
        lambda it: erasure.erase_client(it.vault, it.client_id),
    ],
)
def test_the_sound_goes_with_signing_its_session_its_text_or_its_client(recorded, act):
    recorded.transcribe()
    act(recorded)
    assert recorded.files == []


def test_the_sound_follows_its_session_to_another_client(recorded, records, vault):
    vault.run(move_session, recorded.session_id, other := records.client("Bo Khan"))
    erasure.erase_client(vault, recorded.client_id)
    assert recorded.files
    erasure.erase_client(vault, other)
    assert not recorded.files


def test_a_legal_hold_or_the_clinicians_choice_keeps_it_past_signing(recorded, vault):
    vault.run(set_legal_hold, recorded.client_id, True)
    recorded.sign()
    with pytest.raises(OnHold):
        vault.run(recordings.discard, session_id=recorded.session_id)
    assert recorded.files
    vault.run(set_legal_hold, recorded.client_id, False)
    vault.run(settings.change, sound_kept="until_deleted")
    vault.run(recordings.note_signed, recorded.session_id)
    assert recorded.files


def test_the_next_unlock_clears_an_import_or_a_deletion_that_a_crash_cut_short(
    recorded, vault, monkeypatch
):
    unfinished = vault.run(recordings.prepare, recorded.client_id, date.today())
    unfinished.tape(vault.location.tapes).add_sound(recorded.ears.say("Half."))
    with monkeypatch.context() as crash:
        crash.setattr(tape_files, "delete", lambda *_: None)
        recorded.sign()
    vault.close()
    assert len(recorded.files) == 2
    with closing(Vault.open(vault.location, PASSPHRASE)):
        assert recorded.files == []
