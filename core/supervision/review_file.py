"""A packet as a file, encrypted under a passphrase that the two people agree between them."""

import json
from pathlib import Path

from pydantic import TypeAdapter

from core.domain import stored
from core.domain.errors import Refusal, refusing
from core.domain.packet import Packet
from core.text import files
from core.vault.errors import TooNew
from core.vault.keys import Wrapped
from core.vault.passphrases import require_new_passphrase

FORMAT, VERSION, SUFFIX = "thoughtline-review", 1, ".tlreview"
_STORED: TypeAdapter[Packet] = TypeAdapter(stored.Packet)
_DAMAGED = "That file is not a Thoughtline review, or it is damaged."


def sealed(packet: Packet, passphrase: str) -> bytes:
    require_new_passphrase(passphrase)
    contents = Wrapped.around(_STORED.dump_json(packet), passphrase)
    fields = {"format": FORMAT, "version": VERSION, "sealed": contents.model_dump(mode="json")}
    return json.dumps(fields).encode()


def unsealed(file: Path, passphrase: str) -> Packet:
    text = files.decode(files.read_bytes(file))
    with refusing(_DAMAGED):
        fields = json.loads(text)
        if fields["format"] != FORMAT:
            raise Refusal(_DAMAGED)
        if fields["version"] > VERSION:
            raise TooNew
        contents = Wrapped.model_validate_json(json.dumps(fields["sealed"])).unwrap(passphrase)
        if contents is None:
            raise Refusal("That is not this review's passphrase, or the file has been altered.")
        return _STORED.validate_json(contents)
