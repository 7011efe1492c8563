"""Make seeded synthetic dictations, conversations and noise for measuring speech to text.

Runs in an environment of its own, with piper-tts, scipy, soundfile and pyroomacoustics.
Writes 16 kHz mono WAV files, each beside a JSON file of what was said, to OUT/dev and OUT/test.

--voices         holds the Piper voices ljspeech, john and cori, at any depth.
--conversations  holds the RealCBT transcripts. Never commit their text or the output.
--dictations     is model-written JSON: {"dev": [...], "test": [...]}. Each entry has "say" (spelled
                 for the voice), and "text", "name", "medication" and "facts", which are copied out.
"""

import argparse
import json
import re
import zlib
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
import pyroomacoustics as pra
import soundfile
from piper import PiperConfig, PiperVoice, SynthesisConfig
from scipy import signal

RATE = 16_000
# Cori is slow to run, so she has about a fifth of the speech.
DICTATORS = ["ljspeech", "john", "cori", "john", "ljspeech", "cori", "john"]
# Transcript, therapist's voice, client's voice. Even transcripts are for study, odd for reporting.
CASTS = {
    "dev": [("18", "john", "ljspeech"), ("28", "ljspeech", "john"), ("58", "cori", "ljspeech")],
    "test": [
        ("01", "john", "ljspeech"),
        ("35", "ljspeech", "cori"),
        ("41", "john", "ljspeech"),
        ("49", "cori", "ljspeech"),
        ("61", "ljspeech", "john"),
        ("75", "ljspeech", "john"),
    ],
}
# Piper would read these out as letters.
RESPELL = {r"\bmm-?hmm\b": "[[əmhˈʌm]]", r"\bmm\b": "[[ˈʌmm]]", r"\bGAD\b": "G eigh D"}


def samples(seconds):
    return round(seconds * RATE)


def unit(sound):
    return sound / np.sqrt(np.mean(sound**2))


@cache
def load(folder, name):
    path = next(folder.rglob(f"*-{name}-*.onnx"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    config = PiperConfig.from_dict(json.loads(Path(f"{path}.json").read_text("utf-8")))
    return PiperVoice(onnxruntime.InferenceSession(str(path), options), config)


def speak(rng, voice, text, pace, longest_pause):
    """Say the text, with a new rate for each sentence and no silence at either end."""
    parts = []
    for sentence in re.split(r"(?<=[.?!])\s+", text):
        for pattern, sound in RESPELL.items():
            sentence = re.sub(pattern, sound, sentence, flags=re.IGNORECASE)
        config = SynthesisConfig(length_scale=pace * rng.uniform(0.93, 1.07))
        for chunk in voice.synthesize(sentence, config):
            sound = signal.resample_poly(chunk.audio_float_array, RATE, chunk.sample_rate)
            loud = np.flatnonzero(np.abs(sound) > 0.01)
            sound = unit(sound[max(loud[0] - 160, 0) : loud[-1] + 160]) * rng.uniform(0.85, 1.15)
            parts += [sound, np.zeros(samples(rng.uniform(0.2, longest_pause)))]
    return np.concatenate(parts[:-1])


def echoes(rng, distances):
    """Return one room's impulse responses, for a speaker at each distance from the microphone."""
    size = rng.uniform([4.6, 4.6, 2.5], [5.5, 5.5, 3.0])
    microphone = np.array([*(size[:2] / 2 + rng.uniform(-0.2, 0.2, 2)), 1.0])
    rt60, angle = rng.uniform(0.27, 0.47), rng.uniform(0, 2 * np.pi)
    absorption, order = pra.inverse_sabine(rt60, size)
    places = []
    for distance in distances:
        places.append(microphone + distance * np.array([np.cos(angle), np.sin(angle), 0.1]))
        angle += rng.uniform(1.5, 3.0)
    for _ in range(3):  # Sabine's formula is only a first guess: correct it by measuring.
        room = pra.ShoeBox(size, fs=RATE, materials=pra.Material(absorption), max_order=order)
        room.add_microphone(microphone)
        for place in places:
            room.add_source(place)
        room.compute_rir()
        measured = pra.experimental.measure_rt60(room.rir[0][0], RATE, decay_db=30)
        absorption = 1 - (1 - absorption) ** (measured / rt60)
    return [response / np.linalg.norm(response) for response in room.rir[0]]


def clicks(rng, length, times):
    sound = np.zeros(length)
    for start in map(samples, times):
        click = rng.normal(size=400) * np.exp(-np.arange(400) / rng.uniform(20, 80))
        sound[start : start + 400] += click[: max(length - start, 0)] * rng.uniform(0.4, 1)
    return sound


def background(rng, length, fan):
    """Fan-like or pink noise, with mains hum and the odd click."""
    time, white = np.arange(length) / RATE, rng.normal(size=length)
    if fan:
        sound = signal.lfilter(*signal.butter(1, rng.uniform(250, 700), fs=RATE), white)
        sound *= 1 + 0.15 * np.sin(2 * np.pi * rng.uniform(12, 25) * time)
    else:
        hertz = np.fft.rfftfreq(length, 1 / RATE)
        sound = np.fft.irfft(np.fft.rfft(white) / np.sqrt(np.maximum(hertz, 40)), length)
    mains = rng.choice([50, 60])
    hum = sum(np.sin(2 * np.pi * mains * k * time) / k for k in (1, 2, 3))
    odd = clicks(rng, length, rng.uniform(0, time[-1], length // samples(15)))
    return unit(unit(sound) + 0.3 * hum + 12 * odd)


def record(rng, clips, distances):
    """Mix (speaker's index, start in seconds, sound) clips in a noisy room."""
    length = max(samples(start) + len(sound) for _, start, sound in clips) + samples(1.5)
    mix, talking = np.zeros(length), np.zeros(length, bool)
    responses = echoes(rng, distances)
    gains = 10 ** (rng.uniform(-3, 3, len(distances)) / 20) / np.sqrt(distances)
    for who, start, sound in clips:
        wet, at = signal.fftconvolve(sound, responses[who]) * gains[who], samples(start)
        mix[at : at + len(wet)] += wet[: length - at]
        talking[at : at + len(sound)] = True
    mix /= np.sqrt(np.mean(mix[talking] ** 2))
    mix += background(rng, length, rng.random() < 0.5) * 10 ** (-rng.uniform(15, 25) / 20)
    return mix / np.abs(mix).max() * rng.uniform(0.3, 0.8)


def dictation(rng, voice, entry):
    sound = speak(rng, voice, entry["say"], entry.get("pace", 1) * rng.uniform(0.92, 1.08), 0.9)
    truth = {key: entry[key] for key in ("text", "name", "medication", "facts")}
    mix = record(rng, [(0, rng.uniform(0.5, 1.5), sound)], [rng.uniform(0.35, 0.45)])
    return mix, {"kind": "dictation", **truth}


def conversation(rng, voices, path, first):
    """About four minutes from the middle of a transcript, opened by the speaker `first`."""
    script = re.sub(r"\[.*?\]|\(.*?\)", "", path.read_text("utf-8"))
    lines = re.findall(r"^(Therapist|Client):(.*\w.*)$", script, re.MULTILINE)
    lines = [(speaker.lower(), " ".join(text.split())) for speaker, text in lines]
    words = np.cumsum([len(text.split()) for _, text in lines])
    begin = int(np.searchsorted(words, words[-1] / 2 - 350))
    while lines[begin][0] != first:
        begin += 1
    paces, clips, turns = rng.uniform(0.85, 1.1, 2), [], []
    start = rng.uniform(0.5, 1.5)
    for speaker, text in lines[begin:]:
        # Cut a long last turn at the end of a sentence.
        sentences = re.split(r"(?<=[.?!])\s+", text)
        counts = np.cumsum([len(sentence.split()) for sentence in sentences])
        text = " ".join(sentences[: np.searchsorted(counts, (245 - start) * 2.8) + 1])
        who = int(speaker == "client")
        sound = speak(rng, voices[who], text, paces[who], 0.6)
        end = start + len(sound) / RATE
        clips.append((who, start, sound))
        turns.append(
            {"speaker": speaker, "text": text, "start": round(start, 2), "end": round(end, 2)}
        )
        if end > 232:
            break
        start = end + (rng.uniform(4, 8) if rng.random() < 0.06 else rng.beta(1, 2) * 2.2 - 0.2)
    return record(rng, clips, rng.uniform(1, 2, 2)), {"kind": "conversation", "turns": turns}


def noises(rng):
    length, time = samples(40), np.arange(samples(2)) / RATE
    keys = np.cumsum(rng.uniform(0.07, 0.25, 300) + 1.5 * (rng.random(300) < 0.05))
    chords = [
        sum(np.sin(2 * np.pi * 220 * 2 ** ((root + step) / 12) * time) for step in (0, 4, 7))
        * np.minimum(time * 50, 1)
        * np.exp(-2 * time)
        for root in rng.integers(-5, 12, 20)
    ]
    yield "silence", rng.normal(size=length) / 32768
    yield "noise-1", 0.03 * background(rng, length, True)
    for name, sound in ("noise-2", clicks(rng, length, keys)), ("noise-3", np.concatenate(chords)):
        wet = signal.fftconvolve(sound, echoes(rng, [1.0])[0])[:length]
        yield name, 0.4 * wet / np.abs(wet).max() + 0.002 * background(rng, length, False)


def seeded(*names):
    """Seed one file, so that it comes out the same whichever others are made."""
    seed = zlib.crc32(repr(names).encode()) >> 1
    onnxruntime.set_seed(seed)
    load.cache_clear()  # A voice takes its seed when it is loaded.
    return np.random.default_rng(seed)


def write(stem, sound, truth):
    stem.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(stem.with_suffix(".wav"), sound, RATE, subtype="PCM_16")
    stem.with_suffix(".json").write_text(json.dumps(truth, indent=1) + "\n", "utf-8")
    print(f"{stem}: {len(sound) / RATE:.0f} s", flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name in ("voices", "conversations", "dictations", "out"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    parser.add_argument("--only", default="", help="a regular expression, such as dev/dictation")
    args = parser.parse_args()
    pra.constants.set("num_threads", 1)
    dictations = json.loads(args.dictations.read_text("utf-8"))
    for split, casts in CASTS.items():
        for n, entry in enumerate(dictations[split]):
            if re.search(args.only, stem := f"{split}/dictation-{n + 1:02}"):
                rng = seeded(stem)
                voice = load(args.voices, DICTATORS[n % len(DICTATORS)])
                write(args.out / stem, *dictation(rng, voice, entry))
        for n, (transcript, *names) in enumerate(casts):
            if re.search(args.only, stem := f"{split}/conversation-{n + 1:02}"):
                rng = seeded(stem)
                voices = [load(args.voices, name) for name in names]
                path, first = args.conversations / f"{transcript}.txt", ("therapist", "client")
                write(args.out / stem, *conversation(rng, voices, path, first[n % 3 == 1]))
        for name, sound in noises(seeded(split, "noise")):
            if re.search(args.only, stem := f"{split}/{name}"):
                write(args.out / stem, sound, {"kind": "noise"})


if __name__ == "__main__":
    main()
