"""What a model is asked. The datasets, training and inference all take their prompts from here."""

from typing import Literal

Coordinates = Literal["cartesian", "polar"]
AnswerFormat = Literal["pair", "csv"]
LoneMark = Literal["error bar", "box", "bubble", "bin", "second axis"]

_NUMBERS = (
    "Write plain numbers in the units of the tick labels (20 at a tick that says 20K), times any power of ten at the "
    "end of the axis. Give a wedge as a percentage and a stacked segment as its own size."
)
_POINT_ORDER = "List a scatter chart's points series by series, in order of x."

TABLE_PROMPT = (
    "Write the data of this chart as CSV in a ```csv code block. Put the categories in the header and give each series "
    "a row. A first column headed class holds the series' names, if they have any. A scatter chart has a row for each "
    f"point instead, under x,y. {_POINT_ORDER} {_NUMBERS}"
)

COMPOSITE_PROMPT = (
    "Write the data of this chart as CSV in a ```csv code block. Call a series without a name value. Marks over "
    "categories, and curves at their labelled ticks, go under category and a column for each series; error bars add "
    "the series' name with low and with high. Boxes go under series,category,low,q1,median,q3,high,outliers, bins "
    "under series,from,to,value, and points under series,x,y, then y_low,y_high and x_low,x_high or size if they have "
    f"them. Leave empty what is not drawn. {_POINT_ORDER} {_NUMBERS} A series on a second axis has that axis's units."
)

PRINTED_VALUES_PROMPT = (
    "Are data values printed on or beside the marks of this chart? Tick labels do not count. Answer yes or no."
)

POINT_FIELDS: dict[Coordinates, tuple[str, ...]] = {"cartesian": ("x", "y"), "polar": ("r", "theta", "percentage")}
_POINT_TASKS: dict[Coordinates, str] = {
    "cartesian": "Read the x and y of the one mark in this chart.",
    "polar": "Read the radius r of the one mark in this polar chart, its angle theta in degrees, and that angle as a "
    "percentage of a full turn.",
}

PARTS: dict[LoneMark, tuple[str, ...]] = {
    "error bar": ("x", "y", "low", "high"),
    "box": ("low", "q1", "median", "q3", "high"),
    "bubble": ("x", "y", "size"),
    "bin": ("from", "to", "value"),
    "second axis": ("x", "y"),
}
_PART_TASKS: dict[LoneMark, str] = {
    "error bar": "Read the x and y of the one mark in this chart, and the y at each end of its error bar.",
    "box": "Read the ends of the whiskers, the quartiles and the median of the one box in this chart.",
    "bubble": "Read the x and y of the one bubble in this chart, and its size by the legend.",
    "bin": "Read where the one bar in this histogram starts and ends, and its height.",
    "second axis": "Read the x of the one mark in this chart, and its y on the right-hand axis.",
}


def fenced(csv: str) -> str:
    """A table as a model should answer with it."""
    return f"```csv\n{csv.strip()}\n```"


def template_prompt(template: str) -> str:
    """Asks to fill a CSV template (the paper's section 5.1)."""
    return (
        "Fill in this table from the chart: replace each ____ with its value and change nothing else. "
        f"{_POINT_ORDER} {_NUMBERS} Answer in a ```csv code block.\n\n{fenced(template)}"
    )


def value_prompt(name: str) -> str:
    """Asks for one value, such as that of `Exports, 2019` (the paper's section 4.2)."""
    return f"In this chart, what is the value of {name}? {_NUMBERS} Answer with the number alone."


def point_prompt(coordinates: Coordinates, form: AnswerFormat) -> str:
    """Asks where a lone mark lies (the paper's section 6.1)."""
    fields = POINT_FIELDS[coordinates]
    shape = f"({', '.join(fields)})" if form == "pair" else f"CSV under {','.join(fields)}, in a ```csv code block"
    return f"{_POINT_TASKS[coordinates]} Write plain numbers in the units of the tick labels. Answer as {shape}."


def parts_prompt(mark: LoneMark) -> str:
    """Asks for the numbers of a lone mark of a composite chart (the paper's section 8.1)."""
    shape = f"CSV under {','.join(PARTS[mark])}, in a ```csv code block"
    return f"{_PART_TASKS[mark]} Write plain numbers in the units of the tick labels. Answer as {shape}."


def point_answer(coordinates: Coordinates, form: AnswerFormat, numbers: tuple[str, ...]) -> str:
    if form == "pair":
        return f"({', '.join(numbers)})"
    return fenced(f"{','.join(POINT_FIELDS[coordinates])}\n{','.join(numbers)}")


def match_prompt(table: str) -> str:
    """Asks whether a true table belongs to its chart (the paper's section 5.2)."""
    return (
        "Does this table hold the data of the chart, as far as it can be read? Its numbers are in the units of the "
        f"tick labels. Answer yes or no.\n\n{fenced(table)}"
    )
