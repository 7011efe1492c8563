"""Writes a conversation as each kind of file that it may come in. All of it is fictional."""

import json
from io import BytesIO

import docx


def _lines(form, gap="\n"):
    def written(said):
        turns = (
            form.format(n=n + 1, time=f"00:{n:02}:07", who=who, words=words, mark=who[:1])
            for n, (who, words) in enumerate(said)
        )
        return gap.join(turns)

    return written


def _cues(form):
    return _lines(f"{{n}}\n{{time}},000 --> {{time}},900\n{form}", "\n\n")


def _under(heading, write):
    return lambda said: f"{heading}\n{write(said)}"


def _json(wrap, segment):
    return lambda said: json.dumps(wrap([segment(*turn) for turn in said]), ensure_ascii=False)


def _word(add):
    def written(said):
        document, file = docx.Document(), BytesIO()
        add(document, said)
        document.save(file)
        return file.getvalue()

    return written


def _table(document, said):
    rows = [("No.", "Speaker", "What was said", "Comment"), *(("1", *turn, "") for turn in said)]
    for row, cells in zip(document.add_table(len(rows), 4).rows, rows, strict=True):
        for cell, text in zip(row.cells, cells, strict=True):
            cell.text = text


def _bold_names(document, said):
    for who, words in said:
        paragraph = document.add_paragraph()
        paragraph.add_run(who).bold = True
        paragraph.add_run(f" {words}")


LAYOUTS = {
    "colon": _lines("{who}: {words}"),
    "one line": _lines("{who}: {words}", " "),
    "dash": _lines("{who} - {words}"),
    "tab": _lines("{who}\t{words}"),
    "brackets": _lines("({who}) {words}"),
    "chat": _lines("[14/03/2026, {time}] {who}: {words}"),
    "android chat": _lines("3/14/26, 8:0{n} AM - {who}: {words}"),
    "android chat, 24 hours": _lines("14/03/2026, 09:4{n} - {who}: {words}"),
    "slashes": _lines("{who}: {words}", " / "),
    "linked times": _lines("[{time}](https://example.org/t) {who}: {words}"),
    "bracketed name above": _lines("[{who}] {time}\n{words}", "\n\n"),
    "chat log": _lines("2026-03-14T{time}Z <{who}> {words}"),
    "numbered lines": _lines("{n}  {who}:  {words}"),
    "markdown": _lines("**{who}** ({time}): {words}", "\n\n"),
    "name above": _under("Interview 4\n", _lines("{who}\n{words}", "\n\n")),
    "name and date": _lines("{who} (03/14/2026, 10:0{n} AM)\n{words}", "\n\n"),
    "time and name": _under("Audio file\nfour.m4a\nTranscript", _lines("{time} {who}\n{words}")),
    "name, then time": _lines("{mark}\n{who}\n{time}\n{words}", "\n\n"),
    "copied from Teams": _lines(
        "{who}\n0 minutes {n} seconds0:0{n}\n{who} 0 minutes {n} seconds\n{words}"
    ),
    "saved chat": _lines("{time} From {who} to Everyone:\n\t{words}"),
    "csv": _under("start,speaker,text,code", _lines('{n}.5,"{who}","{words}",')),
    "tsv": _under("start_time\tspeaker\tvalue", _lines("{n}.120\t{who}\t{words}")),
    "markdown table": _under("| Who | Said |\n|---|---|", _lines("| {who} | {words} |")),
    "srt": _cues("[{who}]: {words}"),
    "srt, name above": _cues("({who})\n{words}"),
    "vtt voices": _under("WEBVTT\n", _cues("<v {who}>{who}: [00:00:01] {words}")),
    "vtt, name in the id": _under(
        "WEBVTT\n", _lines('{n} "{who}" (10)\n{time}.000 --> {time}.900\n{words}', "\n\n")
    ),
    "mistyped times": _lines("{time}.0 -> {time}\n{who}: {words}", "\n\n"),
    "whisper.cpp": _json(
        lambda items: {"transcription": items}, lambda who, words: {"text": words, "speaker": who}
    ),
    "utterances": _json(
        lambda items: {"text": "", "results": {"utterances": items}},
        lambda who, words: {"transcript": words, "speaker_label": who},
    ),
    "speakers by word": _json(
        lambda items: {"segments": items},
        lambda who, words: {
            "text": words,
            "speaker": "Whoever spoke longest",
            "words": [{"word": word, "speaker": who} for word in words.split()],
        },
    ),
    "word table": _word(_table),
    "word, bold names": _word(_bold_names),
}


def saved(folder, content):
    file = folder / "session"
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return file
