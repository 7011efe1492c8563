"""Takes the speaker encoder's weights out of Resemblyzer's wheel, whose code we do not use.

python -m training.voice_encoder Resemblyzer-0.1.4-py3-none-any.whl
"""

import sys
import zipfile
from io import BytesIO

import torch
from safetensors.torch import save_file
from transformers.audio_utils import mel_filter_bank

import assets
from models.speech.spectra import WINDOW
from models.speech.values import RATE


def main(wheel: str) -> None:
    with zipfile.ZipFile(wheel) as archive:
        saved = torch.load(BytesIO(archive.read("resemblyzer/pretrained.pt")), map_location="cpu")
    weights = {k: v.half() for k, v in saved["model_state"].items() if "similarity" not in k}
    filters = mel_filter_bank(WINDOW // 2 + 1, 40, 0, RATE / 2, RATE, "slaney", "slaney")
    weights["filters"] = torch.from_numpy(filters).float().contiguous()
    save_file(weights, assets.path("weights", "voices", "encoder.safetensors"))


if __name__ == "__main__":
    main(sys.argv[1])
