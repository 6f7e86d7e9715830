import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exchart.formats.answers import answer_rows, csv_rows, csv_text


@pytest.mark.parametrize(
    "answer",
    [
        "```csv\na,b\n1,2\n```",
        "The template:\n```csv\na,b\n____,____\n```\nFilled:\n```csv\na,b\n1,2\n```\nDone.",
        "```csv\na,b\n1,2\n```\n```python\nprint(3)\n```",
        '```CSV \r\n\r\n a , "b"\r\n1,  2```',
    ],
)
def test_the_table_is_the_last_csv_block(answer):
    assert answer_rows(answer, strict=True) == [["a", "b"], ["1", "2"]]


def test_a_block_without_a_language_does_unless_strict():
    assert answer_rows("```\na\n1\n```") == [["a"], ["1"]]
    assert answer_rows("```\na\n1\n```", strict=True) is None


@pytest.mark.parametrize(
    "answer", ["", "a,b\n1,2", "```csv\na,b\n1,", "```csv\n\n```", f"```csv\n{'x' * 10**6}\n```"], ids=len
)
def test_an_answer_without_a_whole_block_has_no_table(answer):
    assert answer_rows(answer) is None


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(st.text('ab ,"\n;é1').map(str.strip), min_size=2), min_size=1))
def test_cells_survive_being_written_and_read(rows):
    assert csv_rows(csv_text(rows)) == rows


def test_a_mention_of_the_fence_does_not_hide_the_block():
    assert answer_rows("In a ```csv code block:\n```csv\n`a`,b\n1,2\n```", strict=True) == [["`a`", "b"], ["1", "2"]]
