import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from core.text.transcripts.reading import read_file

VML = 'xmlns:v="urn:schemas-microsoft-com:vml"'


def run(text, looks=""):
    return f'<w:r><w:rPr>{looks}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*parts):
    return f"<w:p>{''.join(part if part.startswith('<') else run(part) for part in parts)}</w:p>"


def table(*rows):
    def cell(content):
        return f"<w:tc>{content if content.startswith('<') else paragraph(content)}</w:tc>"

    return "<w:tbl><w:tr>{}</w:tr></w:tbl>".format(
        "</w:tr><w:tr>".join("".join(map(cell, row)) for row in rows)
    )


def control(content, settings=""):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def field(settings):
    return (
        f'<w:r><w:fldChar w:fldCharType="begin"><w:ffData>{settings}</w:ffData></w:fldChar></w:r>'
    )


def symbol(code):
    return f'<w:r><w:sym w:font="Wingdings" w:char="{code}"/></w:r>'


@pytest.fixture
def read(tmp_path):
    def read(body, header=""):
        document = docx.Document()
        for element in parse_xml(f"<w:body {nsdecls('w')} {VML}>{body}</w:body>"):
            document.element.body.sectPr.addprevious(element)
        if header:
            document.sections[0].header.paragraphs[0].text = header
        document.save(tmp_path / "note.docx")
        return read_file(tmp_path / "note.docx")

    return read


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        (control(paragraph("Keeps a rope.")), "Keeps a rope."),
        (paragraph("Risk: ", control(run("keeps a rope"))), "Risk: keeps a rope"),
        (table([table(["Risk", "Keeps a rope."])]), "Risk: Keeps a rope."),
        (table(["Mood", "Low", "Sleep", "Poor"]), "Mood: Low\nSleep: Poor"),
        (table(["Risk", "Yes", "No"], ["Intent", "", "X"]), "Risk: Intent\nNo: X"),
        (paragraph("I am ", f"<w:ins>{run('not ')}</w:ins>", "safe."), "I am not safe."),
        (paragraph(symbol("F0A8"), " Denied ", symbol("F0FE"), " Present"), "☐ Denied ☑ Present"),
        (paragraph(run("þ", '<w:rFonts w:ascii="Wingdings"/>'), " Means"), "☑ Means"),
        (paragraph(field("<w:checkBox><w:checked/></w:checkBox>"), " Means"), "☒ Means"),
        (paragraph(field('<w:checkBox><w:default w:val="0"/></w:checkBox>'), " Means"), "☐ Means"),
        (
            paragraph(
                "Intent: ",
                field(
                    '<w:ddList><w:result w:val="1"/>'
                    '<w:listEntry w:val="denied"/><w:listEntry w:val="present"/></w:ddList>'
                ),
            ),
            "Intent: present",
        ),
        (
            paragraph(
                "Low.",
                f"<w:r><w:pict><v:textbox><w:txbxContent>"
                f"{paragraph('Keeps a rope.')}</w:txbxContent></v:textbox></w:pict></w:r>",
            ),
            "Low.\n\nKeeps a rope.",
        ),
    ],
    ids=lambda value: "" if "<" in value else value,
)
def test_a_note_means_what_its_page_shows(read, body, shown):
    reading = read(body)
    assert ([turn.text for turn in reading.turns], reading.left_out) == ([shown], [])


@pytest.mark.parametrize(
    "gone",
    [
        run("no ", "<w:strike/>"),
        run("no ", "<w:dstrike/>"),
        run("no ", "<w:vanish/>"),
        "<w:del><w:r><w:delText>no </w:delText></w:r></w:del>",
        control(run("no "), "<w:showingPlcHdr/>"),
    ],
    ids=["struck", "struck twice", "hidden", "deleted", "placeholder"],
)
def test_words_that_do_not_stand_are_listed_as_left_out(read, gone):
    reading = read(
        paragraph("She has ", gone, run("wish to die.", '<w:strike w:val="0"/>')), "Ward 9"
    )
    assert (reading.turns[0].text, reading.left_out) == ("She has wish to die.", ["no", "Ward 9"])


@pytest.mark.parametrize(
    "rows",
    [
        [["Who", "Words", "Skill"], ["T", "And you?", "Open question"], ["C", "I am low.", ""]],
        [["T", "And you?", "Open question"], ["C", "I am low.", ""]],
        [
            ["Therapist", "Client", "Skill"],
            ["And you?", "", "Open question"],
            ["", "I am low.", ""],
        ],
        [["Dialogue", "Skill"], ["T: And you?", "Open question"], ["C: I am low.", ""]],
    ],
)
def test_a_column_of_skills_is_not_speech(read, rows):
    reading = read(table(*rows))
    assert [(t.role, t.text) for t in reading.turns] == [
        ("therapist", "And you?"),
        ("client", "I am low."),
    ]
    assert "Open question" in reading.left_out
