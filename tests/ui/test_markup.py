"""Text stays text."""

from hypothesis import given
from hypothesis import strategies as st

from rangeband.ui.markup import fragment, h
from support.page import Elements


@given(st.text("<>&\"'/= ;#aimgltx0"))
def test_any_text_reads_back_as_itself_in_content_and_attributes(text):
    (element,) = Elements(h("p", text, title=text, tip=f"!{text}")).all
    assert (element["text"], element["title"], element["data-tip"]) == (text, text, f"!{text}")


def test_markup_that_is_joined_to_text_becomes_text():
    assert fragment(h("b") + "!") == "&lt;b&gt;&lt;/b&gt;!"


def test_absent_children_are_left_out_but_zero_is_shown():
    assert h("p", None, False, [], 0, hidden=False, aria_pressed=False) == '<p aria-pressed="false">0</p>'
