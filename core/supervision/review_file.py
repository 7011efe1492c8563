"""A packet as a file, encrypted under a passphrase that the two people agree between them."""

import json
from pathlib import Path

from pydantic import TypeAdapter

from core.domain import stored
from core.domain.errors import Refusal, refusing
from core.domain.packet import Packet
from core.text import files
from core.vault import sealing
from core.vault.errors import TooNew

FORMAT, VERSION, SUFFIX = "thoughtline-review", 2, ".tlreview"
_STORED: TypeAdapter[Packet] = TypeAdapter(stored.Packet)
_DAMAGED = "That file is not a Thoughtline review, or it is damaged."


def sealed(packet: Packet, passphrase: str) -> bytes:
    # A reader of version 1 would drop a note unseen. It can still open any other packet.
    version = VERSION if packet.note else 1
    return sealing.sealed(_STORED.dump_json(packet), passphrase, FORMAT, version)


def unsealed(file: Path, passphrase: str) -> Packet:
    text = files.decode(files.read_bytes(file))
    with refusing(_DAMAGED):
        fields = json.loads(text)
        if fields["format"] != FORMAT:
            raise Refusal(_DAMAGED)
        if fields["version"] > VERSION:
            raise TooNew
        return _STORED.validate_json(sealing.unsealed(fields, passphrase))
