"""What stands under the labels of an x axis."""

from exchart.core.words import Role, Word
from exchart.reader.raster.axes.second_lines import with_second_lines


def test_the_title_x_is_no_line_of_the_middle_label():
    labels = [
        Word(name, Role.X_TICK, (100 * i, 400), 40, 14) for i, name in enumerate(["Oak", "Ash", "Elm", "Yew", "Fir"])
    ]
    words = with_second_lines([*labels, Word("X", Role.X_TICK, (200, 422), 14, 14)])
    assert [word.role for word in words] == [*[Role.X_TICK] * 5, Role.X_TITLE]
