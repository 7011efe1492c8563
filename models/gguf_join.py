"""Joins the files of a split GGUF, so that every installed model is one file with one hash."""

from collections.abc import Sequence
from pathlib import Path

import gguf

from models.errors import ModelError


class GgufJoin:
    """Writes the file a tensor at a time: call `begin`, then `advance` until all are written."""

    def __init__(self, parts: Sequence[Path], target: Path) -> None:
        try:
            readers = [gguf.GGUFReader(part) for part in parts]
            self._fields = readers[0].fields
            architecture = self._fields.pop(gguf.Keys.General.ARCHITECTURE).contents()
        except (ValueError, LookupError):
            raise ModelError("One of the model's files is damaged or incomplete.") from None
        self._tensors = [tensor for reader in readers for tensor in reader.tensors]
        self._writer = gguf.GGUFWriter(target, architecture)
        self._writer.data_alignment = int(readers[0].alignment)
        self._done = 0

    def begin(self) -> tuple[int, int]:
        """Returns how many tensors are written, and how many there are."""
        for key, field in self._fields.items():
            # The reader lists the file's own header among the keys, as "GGUF.".
            if not key.startswith(("GGUF.", "split.")):
                self._writer.add_key_value(key, field.contents(), *field.types[:2])
        for tensor in self._tensors:
            self._writer.add_tensor(tensor.name, tensor.data, raw_dtype=tensor.tensor_type)
        self._writer.write_header_to_file()
        self._writer.write_kv_data_to_file()
        self._writer.write_ti_data_to_file()
        return 0, len(self._tensors)

    def advance(self) -> int:
        self._writer.write_tensor_data(self._tensors[self._done].data)
        self._writer.flush()
        self._done += 1
        return self._done
