"""The rules of layout, for any nesting of blocks on a page of any height."""

from hypothesis import given
from hypothesis import strategies as st

from models.progress import quietly
from reports.blocks import Blocks
from reports.galley import Block, Galley, Place
from reports.layout import Panel, Row, Stack, Table

TALLEST = 60
BLOCKS = Blocks()


class Box(Block):
    def __init__(self, height, before=0, after=0):
        self.height, self.before, self.after = height, before, after

    def lay(self, galley, at):
        return galley.mark(at, self.height, print)


def arrangements(inner):
    cell = st.lists(inner, max_size=5)
    pair = st.tuples(cell, cell)
    return st.one_of(
        st.builds(Stack, cell, st.floats(0, 500)),
        pair.map(lambda cells: Row(cells, (0.5, 0.5), 0)),
        st.builds(Table, st.lists(pair, max_size=3), st.just((0.5, 0.5)), pair),
        cell.map(lambda blocks: Panel(blocks, "red", "pink", 5)),
    )


boxes = st.builds(Box, st.floats(1, TALLEST), st.floats(0, 20), st.floats(0, 20))
stories = st.lists(st.recursive(boxes, arrangements, max_leaves=30), max_size=6)


def set_on(page_height, story):
    galley = Galley(page_height, quietly)
    Stack(story).lay(galley, Place(0, 0, 500))
    return galley


def marks_per_page(page_height, story):
    return [len(leaf.marks) for leaf in set_on(page_height, story).leaves()]


def lines(number):
    return BLOCKS.text("\n".join(["line"] * number))


@given(stories, st.floats(TALLEST + 1, 300))
def test_each_mark_is_whole_on_exactly_one_page_and_no_column_goes_back(story, page_height):
    galley = set_on(page_height, story)
    placed = [(n, leaf, mark) for n, leaf in enumerate(galley.leaves()) for mark in leaf.marks]
    assert sorted(id(mark) for *_, mark in placed) == sorted(map(id, galley.marks))
    for _, leaf, mark in placed:
        assert leaf.top <= mark.top and mark.bottom <= leaf.top + page_height + 1e-6
    page_of = {id(mark): number for number, _, mark in placed}
    for index, mark in enumerate(galley.marks):
        under = [m for m in galley.marks[index:] if m.left == mark.left and m.top >= mark.bottom]
        assert all(page_of[id(m)] >= page_of[id(mark)] for m in under)


def test_even_a_mark_taller_than_the_page_is_passed():
    assert marks_per_page(100, [Box(10), Box(500), Box(10)]) == [1, 1, 1]


def test_no_line_is_left_alone_on_either_side_of_a_break():
    for used in range(100, 200):
        first, second = marks_per_page(200, [Box(used), lines(8)])
        assert 1 not in (first - 1, second)


def test_a_heading_and_a_header_go_with_their_first_row():
    table = BLOCKS.table([[[lines(3)]]], [1], ["Header"])
    for used in range(130, 200):
        assert marks_per_page(200, [Box(used), *BLOCKS.section("Heading", [table])]) == [1, 5]


def test_a_long_panel_is_tinted_behind_every_line():
    leaves = set_on(200, BLOCKS.panel([lines(40)], "red", "pink")).leaves()
    assert len(leaves) == 3
    for leaf in leaves:
        tint = next(shade for shade in leaf.shades if shade.colour == "pink")
        assert tint.top < leaf.marks[0].top and leaf.marks[-1].bottom < tint.bottom
