import unicodedata

import pytest
from PySide6.QtPdf import QPdfDocument

from desktop.shared import exporting
from reports import fonts
from reports.direction import turned
from reports.text import Style, one_line, width_of

_NAMES = """Şahin Nguyễn Adébọ́lá Ольга Νίκος Անահիտ ნინო فاطمة ګلالۍ שרה ܐܦܪܝܡ ትዕግሥት ⵉⴷⵉⵔ
    अक्षय সন্ধ্যা ਗੁਰਪ੍ਰੀਤ હર્ષિલ ସୁଶ୍ରୀ செல்வி వెంకటేశ్వర్లు ಚಂದ್ರಶೇಖರ್ ഉണ്ണിക്കൃഷ്ണൻ ප්‍රසාද් ꯇꯣꯝꯕ ᱢᱩᱨᱢᱩ
    ޢާއިޝާ བཀྲ་ཤིས สมศักดิ์ ບຸນມີ សុផល្លា သန္တာ 王芳 さくら 김민준 ᐸᐅᓗᓯ ᏍᏏᏉᏯ""".split()


def drawn(text):
    return "".join(glyphs.drawn for glyphs in fonts.glyphs_of(text, fonts.REGULAR, 10))


def letter_forms(word):
    """The form that each Arabic letter takes, in reading order."""
    shaped = drawn(turned(fonts.printable(word))).replace(" ", "")
    return [unicodedata.name(glyph).split()[-2].lower() for glyph in reversed(shaped)]


@pytest.mark.parametrize("name", _NAMES)
def test_a_name_prints_as_typed_and_a_viewer_can_find_it(records, vault, tmp_path, name):
    file, viewer = tmp_path / "brief.pdf", QPdfDocument()
    file.write_bytes(vault.run(exporting.briefs, [records.client(name)]).render().data)
    viewer.load(str(file))
    assert name in viewer.getAllText(0).text()


@pytest.mark.parametrize("conjunct", ["క్క", "ಕ್ಷ", "ക്ക", "ସ୍ତ", "ප්‍ර", "ល្ល", "န္တ", "क्ष"])
def test_consonants_join(conjunct):
    virama = conjunct[1]
    assert virama not in drawn(fonts.printable(conjunct))


def test_arabic_letters_join_except_at_a_non_joiner():
    assert letter_forms("بیبی") == ["initial", "medial", "medial", "final"]
    assert letter_forms("بی\u200cبی") == ["initial", "final", "initial", "final"]


def test_arabic_digits_keep_their_order():
    assert drawn("٢٠٢٦") == "٢٠٢٦"


def test_shaping_lends_no_glyph_to_a_private_character():
    assert "\ue000" <= max(drawn("क्ष")) <= "\uf8ff"
    assert fonts.printable(max(drawn("क्ष"))).startswith("[u+e")


def test_a_line_is_never_cut_between_a_letter_and_its_marks():
    syllable, style = "క్కి", Style()
    for room in range(20, 40):
        line = one_line(syllable * 20, style, room)
        assert line.replace(syllable, "") == "…" and width_of(line, style) <= room


@pytest.mark.parametrize("font", [fonts.REGULAR, fonts.BOLD, fonts.ITALIC])
def test_plain_text_is_measured_as_its_font_would_measure_it(font):
    text, loaded = "".join(sorted(fonts.PLAIN)), fonts.load(font)
    assert all(ord(character) in loaded.face.charToGlyph for character in text)
    assert fonts.plain_width(text, font, 9) == pytest.approx(loaded.stringWidth(text, 9))
