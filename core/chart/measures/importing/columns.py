"""What each column of a table holds."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise, product

from core.chart.measures.importing.cells import WORDS, is_date, number_in, plain, says
from core.chart.measures.importing.headings import (
    BUILT_IN,
    Named,
    Names,
    hints_at,
    instruments_in,
    names_another_scale,
    numbered_items,
    score_named,
)
from core.chart.measures.importing.tables import Table, as_typed, date_rank
from core.domain.instruments import HIGHEST_ANSWER, INSTRUMENTS, WITH_ITEMS, Instruments
from core.text.written_dates import moment_in

LEFT_OUT, DATE, NAME, NUMBER, BIRTH, MEASURE, SCORE = (
    "ignore date name number birth measure score".split()
)
_NOT_SCORES = {
    LEFT_OUT: "Left out",
    DATE: "Date",
    NAME: "Name, initials or email",
    NUMBER: "Record number",
    BIRTH: "Birth date",
    MEASURE: "Which measure or item",
    SCORE: "Score of that measure",
}
_FULL_NAME = re.compile(r"[^\W\d][\w'’-]*+,?(?: [^\W\d][\w'’-]*+\.?){1,2}")
_CODE = re.compile(r"[A-Z]{1,4}-?\d{3,}")
# These share a name with a questionnaire of ours, and are scored otherwise.
_SHORT_FORM = re.compile(r"\b(?:phq ?(?:2|4|8|15)|gad ?2)\b")
_BETWEEN_PHRASES = re.compile(r" for | [-–—] |:")
_CELLS_SAMPLED, _LONGEST_QUESTION, _ENOUGH_ITEMS = 40, 10, 4
# A form's count of responses does not start again when its first rows are deleted.
_FIRST_ROWS_GONE = 50


def meanings_among(instruments: Instruments) -> dict[str, str]:
    """What a column may hold, by the word that the command line takes for it."""
    meanings = dict(_NOT_SCORES)
    for key, instrument in instruments.items():
        meanings[key] = f"{instrument.name} total"
        for number in range(1, len(instrument.items) + 1):
            meanings[f"{key}.{number}"] = f"{instrument.name} item {number}"
    return meanings


MEANINGS = meanings_among(INSTRUMENTS)


def meanings_of(table: Table) -> dict[str, str]:
    """The meaning of each heading, as a key of `meanings_among`."""
    texts = _without_occasions(table)
    dates = _dates(table, texts)
    births = {h: BIRTH for h in table.headings if says("birth", h) and table.column(h)}
    rest = [heading for heading in table.headings if heading not in (*dates, *births)]
    totals = _totals_only(table, {heading: texts[heading] for heading in rest})
    scores = _scores(table, {h: texts[h] for h in rest if h not in totals}) | totals
    people = _people(table, [heading for heading in rest if heading not in scores])
    found = dict.fromkeys(dates, DATE) | births | scores | people
    return {heading: found[heading] for heading in table.headings}


def meaning_of(named: Named) -> str:
    if not named.item:
        return named.instrument or LEFT_OUT
    return item if (item := f"{named.instrument}.{named.item}") in MEANINGS else LEFT_OUT


def instrument_above(table: Table) -> str | None:
    """The one questionnaire that the table's captions name or, failing that, its sheet."""
    for cells in ([cell for row in table.captions for cell in row], [table.sheet]):
        phrases = [phrase for cell in cells for phrase in _BETWEEN_PHRASES.split(cell)]
        totals = {phrase: key for phrase in phrases if (key := table.names.total(phrase))}
        rest = " ".join(phrase for phrase in phrases if phrase not in totals)
        if _SHORT_FORM.search(plain(rest)):
            return None
        if len(keys := instruments_in(rest) or list(set(totals.values()))) == 1:
            return keys[0]
    return None


def own_dates(headings: list[str], names: Names = BUILT_IN) -> dict[str, str]:
    """The heading of each score's own date, where it has one: "Last PHQ-9 date"."""
    dated = {
        plain(re.sub("(?i)date(?: of)?", "", h)): h for h in headings if "date" in plain(h).split()
    }
    scores = (h for h in headings if instruments_in(h) or names.total(h))
    return {h: dated[plain(h)] for h in scores if plain(h) in dated}


def _without_occasions(table: Table) -> dict[str, str]:
    """Each heading without what ties it to one of several dates: "Intake PHQ-9", "PHQ-9 2"."""
    headings = table.headings
    found = (re.fullmatch(r"(\w+ )?date( \d+)?", plain(heading)) for heading in headings)
    occasions = [match for match in found if match]
    texts = {heading: as_typed(heading) for heading in headings}
    for heading in filter(instruments_in, own_dates(headings)):
        texts[heading] = re.sub(WORDS["not_scores"], "", plain(heading))
    for heading, match in product(headings, occasions if occasions[1:] else ()):
        before, after = match.groups("")
        words = plain(heading)
        if (before or after) and words.startswith(before) and words.endswith(after):
            rest = words.removeprefix(before).removesuffix(after)
            is_a_score = before and not instruments_in(before) and instruments_in(rest)
            if is_a_score or table.names.total(rest) or (after and re.search(r"\d", rest)):
                texts[heading] = rest
    return texts


def _dates(table: Table, texts: dict[str, str]) -> list[str]:
    """The best column of dates or, if each has scores of its own beside it, all of those."""
    ranks = {}
    for heading in table.headings:
        cells, rank = table.column(heading)[:_CELLS_SAMPLED], date_rank(heading)
        is_headed = rank is not None and not table.names.score(as_typed(heading))
        holds_dates = 2 * sum(map(is_date, cells)) > len(cells) or (
            is_headed and any(map(moment_in, cells))
        )
        if (holds_dates or plain(heading) == "date") and not says("birth", heading):
            ranks[heading] = (says("not_dates", heading), rank is None, rank)
    places = [table.headings.index(heading) for heading in ranks]
    beside_scores = [
        table.headings[place]
        for place, end in pairwise([*places, len(table.headings)])
        if any(table.names.score(texts[each]) for each in table.headings[place + 1 : end])
    ]
    best = sorted(ranks, key=ranks.__getitem__)[:1]
    own = [*own_dates(table.headings, table.names).values()]
    return own if own[1:] else beside_scores if beside_scores[1:] else best


def _totals_only(table: Table, texts: dict[str, str]) -> dict[str, str]:
    """The columns of totals on instruments that have no items here."""
    items = numbered_items(texts.values())
    return {
        heading: key
        for heading, text in texts.items()
        if text not in items and (key := table.names.total(text))
        if _holds_scores(table.column(heading), Named(key))
    }


def _scores(table: Table, texts: dict[str, str]) -> dict[str, str]:
    named = _with_last_items(
        {h: found for h, text in texts.items() if (found := score_named(text))}
    )
    readable = {h: n for h, n in named.items() if _holds_scores(table.column(h), n)}
    if measure := _measure_column(table, [h for h in texts if h not in readable]):
        values = [h for h, each in readable.items() if each == Named(None)]
        # Beside each item's answer, a total is the whole form's.
        values = [h for h in values if "total" not in plain(h)] or values
        item_nine = {h: "phq9.9" for h, each in readable.items() if each == Named(None, 9)}
        if values:
            return dict.fromkeys(values, SCORE) | item_nine | {measure: MEASURE}
    above = instrument_above(table)
    readable = _without_false_totals(table, readable) | _by_position(table, [*texts], above)
    placed = among_the_rest(_with_instruments(among_the_rest(readable), above))
    return {h: meaning_of(n) for h, n in _with_reworded_items(table, placed).items()}


def _holds_answers(table: Table, heading: str) -> bool:
    answers = [number_in(cell) for cell in table.column(heading)]
    return bool(answers) and all(n is not None and n <= HIGHEST_ANSWER for n in answers)


def _without_false_totals(table: Table, named: dict[str, Named]) -> dict[str, Named]:
    """Without the items that give their questionnaire's name, and no word that is known."""
    items = Counter(each.instrument for each in named.values() if each.item)
    return {
        heading: each
        for heading, each in named.items()
        if each.item
        or items[each.instrument] < _ENOUGH_ITEMS
        or says("totals", heading)
        or len(plain(heading).split()) < 2 + plain(heading)[-1].isdigit()
        or not _holds_answers(table, heading)
    }


def _by_position(table: Table, headings: list[str], above: str | None) -> dict[str, Named]:
    """The items of a run of answers as long as a questionnaire, if most hint at their own place."""
    found: dict[str, Named] = {}
    answered = [heading for heading in headings if _holds_answers(table, heading)]
    for (key, instrument), start in product(WITH_ITEMS.items(), range(len(answered))):
        run = dict(enumerate(answered[start : start + len(instrument.items)], start=1))
        hints = sum(hints_at(heading, key, item) for item, heading in run.items())
        if len(run) == len(instrument.items) and hints >= len(run) - 2 - (key == above):
            found |= {heading: Named(key, item) for item, heading in run.items()}
    return found


def _with_last_items(named: dict[str, Named]) -> dict[str, Named]:
    """After "GAD6", "GAD7" is the last item and not the total."""
    last_items = {
        heading: Named(this.instrument, last)
        for (_, before), (heading, this) in pairwise(named.items())
        if this.instrument and not this.item and not says("totals", heading)
        if before == Named(this.instrument, (last := int(this.instrument[3])) - 1, loose=True)
    }
    return named | last_items


def _holds_scores(cells: list[str], named: Named) -> bool:
    """Whether a column can be what its heading says. An empty one can, if it is an item."""
    answered = [cell for cell in cells if not says("remarks", cell) or number_in(cell) is not None]
    return any(number_in(cell) is not None or cell[0].isdigit() for cell in answered) or not (
        answered or named.item is None
    )


def _measure_column(table: Table, headings: list[str]) -> str | None:
    def labels(heading: str) -> int:
        cells = {*table.column(heading)}
        is_headed = says("measures", heading) and not any(map(str.isdigit, cells))
        named = {
            cell: each for cell in cells if (each := table.names.score(cell)) and each.instrument
        }
        return is_headed + len(among_the_rest(named))

    best = max((h for h in headings if not says("not_scores", h)), key=labels, default=None)
    return best if best and labels(best) else None


def _with_instruments(named: dict[str, Named], above: str | None) -> dict[str, Named]:
    """Gives "Total" and "Q3" the questionnaire of the columns before them, or of the table."""
    keys = {each.instrument for each in named.values() if each.instrument and not each.loose}
    sole = next(iter(keys)) if len(keys) == 1 else None if keys else above
    bare_totals = [each for each in named.values() if each == Named(None)]
    latest, found = None, {}
    for heading, each in named.items():
        latest = each.instrument or latest
        key = each.instrument or ("phq9" if each.item == 9 and "phq9" in keys else latest or sole)
        # One total after two questionnaires may be the sum of both.
        is_of_both = each == Named(None) and len(keys) > 1 and len(bare_totals) == 1
        if key and not is_of_both:
            found[heading] = replace(each, instrument=key)
    return found


def among_the_rest(named: dict[str, Named]) -> dict[str, Named]:
    """Without the loose items of a questionnaire that has fewer than half of its items here."""
    items = Counter(key for key, _ in {(n.instrument, n.item) for n in named.values() if n.item})
    return {
        heading: each
        for heading, each in named.items()
        if not (each.loose and each.instrument in WITH_ITEMS)
        or 2 * items[each.instrument] > len(WITH_ITEMS[each.instrument or ""].items)
    }


def _with_reworded_items(table: Table, named: dict[str, Named]) -> dict[str, Named]:
    """Takes a column of answers that stands in a missing item's place for that item."""
    found, taken = dict(named), {(each.instrument, each.item) for each in named.values()}
    counts = Counter(key for key, item in taken if item)
    for headings, step in ((table.headings, 1), (table.headings[::-1], -1)):
        for before, heading in pairwise(headings):
            last = found.get(before)
            if heading in found or not (
                last and last.item and counts[last.instrument] >= _ENOUGH_ITEMS
            ):
                continue
            wanted = Named(last.instrument, last.item + step)
            are_answers = _holds_answers(table, heading)
            is_free = wanted.item and (wanted.instrument, wanted.item) not in taken
            is_a_question = len(plain(heading).split()) > 2 and not says("not_scores", heading)
            if are_answers and is_free and is_a_question and not names_another_scale(heading):
                found[heading] = wanted
                taken.add((wanted.instrument, wanted.item))
    return found


def _people(table: Table, headings: list[str]) -> dict[str, str]:
    found = {
        heading: _of_a_person(as_typed(heading), table.column(heading)) for heading in headings
    }
    has_names = NAME in found.values()
    counters = (
        heading
        for heading, meaning in found.items()
        if meaning == NUMBER and not says("record_numbers", heading)
        if has_names or says("counters", as_typed(heading))
        if _counts_rows(table.column(heading))
    )
    return found | dict.fromkeys(counters, LEFT_OUT)


def is_a_full_name(text: str) -> bool:
    return _FULL_NAME.fullmatch(text) is not None and text.istitle()


def _counts_rows(cells: list[str]) -> bool:
    numbers = {int(cell) for cell in cells if cell.isdecimal() and len(cell) < 6}
    return len(numbers) == len(cells) and max(numbers) < 3 * len(cells) + _FIRST_ROWS_GONE


def _of_a_person(heading: str, column: list[str]) -> str:
    cells = [cell for cell in column if not says("nobody", cell)]
    if not cells or says("staff", heading) or says("not_people", heading) or is_date(cells[0]):
        return LEFT_OUT
    if score_named(heading) or names_another_scale(heading) or says("not_scores", heading):
        return LEFT_OUT
    are_numbers = all(re.fullmatch(r"\D{0,5}\d[\d .-]*\w?", cell) for cell in cells)
    are_answers = not are_numbers and any(number_in(cell) is not None for cell in cells)
    is_headed = says("names", heading) and len(plain(heading).split()) < _LONGEST_QUESTION
    is_labelled = says("numbers", heading) and any(re.search(r"\d", cell) for cell in cells)
    if (is_labelled and not are_answers) or (
        are_numbers and (is_headed or says("counters", heading))
    ):
        return NAME if "name" in plain(heading) and not are_numbers else NUMBER
    # Whatever the heading, rows with names or codes like these may be several people's.
    if all(_CODE.fullmatch(cell) for cell in cells):
        return NUMBER
    are_names = all("@" in cell or is_a_full_name(cell) for cell in cells)
    return NAME if (is_headed or are_names) and not are_answers else LEFT_OUT
