import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from exchart.core.numbers import Number, parse_multiplier, parse_number, parse_numbers, unclear_letter

seeded = settings(derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("0", Number(0)),
        ("1,200", Number(1200)),
        ("1 200", Number(1200)),
        ("1\u202f200,5", Number(1200.5, step=0.1)),
        ("1'200", Number(1200)),
        ("12,34,567", Number(1234567)),
        ("1.200.000", Number(1200000)),
        ("1,5", Number(1.5, step=0.1)),
        ("0,125", Number(0.125, step=0.001)),
        (".5", Number(0.5, step=0.1)),
        ("1.2k", Number(1200, "", 1e3, 100)),
        ("3M", Number(3e6, "", 1e6, 1e6)),
        ("5m", Number(5e6, "", 1e6, 1e6)),
        ("250 million", Number(2.5e8, "", 1e6, 1e6)),
        ("40%", Number(40, "%")),
        ("40 %", Number(40, "%")),
        ("$5", Number(5, "$")),
        ("US$ 5", Number(5, "US$")),
        ("$1.5B", Number(1.5e9, "$", 1e9, 1e8)),
        ("€3bn", Number(3e9, "€", 1e9, 1e9)),
        ("20 k€", Number(2e4, "€", 1e3, 1e3)),
        ("2 million t", Number(2e6, "t", 1e6, 1e6)),
        ("-$5", Number(-5, "$")),
        ("$-5", Number(-5, "$")),
        ("\u22123", Number(-3)),
        ("+3", Number(3)),
        ("(3)", Number(-3)),
        ("($3)", Number(-3, "$")),
        ("$(3)", Number(-3, "$")),
        ("1.5 kg", Number(1.5, "kg", step=0.1)),
        ("20 t", Number(20, "t")),
        ("5 m", Number(5, "m")),
        ("5 m²", Number(5, "m²")),
        ("5 mg", Number(5, "mg")),
        ("5km", Number(5, "km")),
        ("5 min", Number(5, "min")),
        ("5 m/s", Number(5, "m/s")),
        ("8 GB", Number(8, "GB")),
        ("5°C", Number(5, "°C")),
        ("2x", Number(2, "x")),
        ("1e-3", Number(0.001, step=0.001)),
        ("1e+05", Number(1e5, step=1e5)),
        ("1.50E+03", Number(1500, step=10)),
        ("10³", Number(1000, step=1000)),
        ("10^3", Number(1000, step=1000)),
        ("10⁻³", Number(0.001, step=0.001)),
        ("-10^{2}", Number(-100, step=100)),
        ("2¹⁰", Number(1024, step=1024)),
        ("2×10⁴", Number(2e4, step=1e4)),
    ],
)
def test_a_label_gives_its_value_unit_factor_and_step(text, number):
    assert parse_number(text) == number


@pytest.mark.parametrize(
    "text",
    ["", "-", "Q1 2020", "2020 Q1", "0-17", "2019/20", "W3", "1/120", "65+", "<5", "1st", "9am", "1990s", "15 Mar",
     "2020-03", "1.2.3", "12:30", "10 20", "1e999", "nan", "--5", "5 to ten"],
)  # fmt: skip
def test_names_ranges_and_dates_are_not_numbers(text):
    assert parse_number(text) is None


@pytest.mark.parametrize(
    ("labels", "values"),
    [
        ("0 500 1,000 1,500", [0, 500, 1000, 1500]),
        ("0 500 1.000 1.500", [0, 500, 1000, 1500]),
        ("1.000 2.000 3.000", [1000, 2000, 3000]),
        ("500.000 1.000.000", [5e5, 1e6]),
        ("0,500 1,000 1,500", [0.5, 1, 1.5]),
        ("0.000 1.000 2.000", [0, 1, 2]),
        ("1.000 1.005 1.010", [1, 1.005, 1.01]),
        ("1 1,125 1,25", [1, 1.125, 1.25]),
        ("1,125 1,250 1,375", [1125, 1250, 1375]),
        ("0 1,000 2.000 3,000", [0, 1000, 2000, 3000]),
        ("500m 1 1.5", [0.5, 1, 1.5]),
        ("0 500k 1m", [0, 5e5, 1e6]),
        ("5 total", [5, None]),
    ],
)
def test_the_labels_of_an_axis_explain_each_other(labels, values):
    assert [number and number.value for number in parse_numbers(labels.split())] == values


@pytest.mark.parametrize(
    ("labels", "title", "last", "unit", "unclear"),
    [
        ("0m|5m|10m", "Tree height (metres)", 10, "m", ""),
        ("0|5m|10m", "Range [m]", 10, "m", ""),
        ("5m|10m", "Wait in minutes", 10, "m", ""),
        ("200 K|300 K", "T (K)", 300, "K", ""),
        ("200K|300K", "Temperature", 300, "K", ""),
        ("1M|2M", "NaCl concentration (M)", 2, "M", ""),
        ("1 T|2 T", "Magnetic field", 2, "T", ""),
        ("5 m|10 m", "", 10, "m", ""),
        ("$5m|$10m", "", 1e7, "$", ""),
        ("5m|10m", "Revenue (£m)", 1e7, "", ""),
        ("5m|10m", "Population", 1e7, "", ""),
        ("500k|1m", "Distance (metres)", 1e6, "", ""),
        ("10K|20K", "Height (metres)", 2e4, "", ""),
        ("10K|20K", "", 2e4, "", ""),
        ("1|1.5|500m", "", 0.5, "", ""),
        ("5m|10m", "", 1e7, "", "m"),
        ("5m|10m", "Speed (m/s)", 1e7, "", "m"),
        ("200 K|300 K", "", 3e5, "", "K"),
    ],
)
def test_a_title_tells_a_unit_from_a_multiplier_or_else_it_is_unclear(labels, title, last, unit, unclear):
    number = parse_numbers(labels.split("|"), title=title)[-1]
    assert (number.value, number.unit, unclear_letter(labels.split("|"), title)) == (last, unit, unclear)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("1e6", (1e6, 0)),
        ("1e\u22125", (1e-5, 0)),
        ("×10⁶", (1e6, 0)),
        ("x10^-3", (1e-3, 0)),
        ("(× 1,000)", (1000, 0)),
        ("+2e3", (1, 2000)),
        ("\u22122.5e3", (1, -2500)),
        ("1e-5+1.2", (1e-5, 1.2)),
        ("×10⁻⁵+1.2×10³", (1e-5, 1200)),
        ("", None),
        ("100", None),
        ("+5%", None),
        ("Sales", None),
    ],
)
def test_the_end_of_an_axis_gives_a_factor_and_an_offset(text, meaning):
    assert parse_multiplier(text) == meaning


@seeded
@given(
    count=st.integers(-(10**9), 10**9),
    decimals=st.integers(0, 4),
    group=st.sampled_from(["", ",", " ", "'"]),
    currency=st.sampled_from(["", "$", "€"]),
    suffix=st.sampled_from([("", 1), ("k", 1e3), ("M", 1e6), (" billion", 1e9)]),
    comma=st.booleans(),
)
def test_any_printed_number_reads_back(count, decimals, group, currency, suffix, comma):
    value = count / 10**decimals
    digits = f"{value:,.{decimals}f}".replace(",", group)
    digits = digits.translate(str.maketrans(",.", ".,")) if comma else digits
    number = parse_number(currency + digits + suffix[0], decimal_comma=comma)
    assert (number.value, number.step) == approx((value * suffix[1], suffix[1] / 10**decimals))
    assert (number.unit, number.factor) == (currency, suffix[1])


@seeded
@given(st.lists(st.text("0123456789.,-+eE^×⁻³ kmM%$()'٣", max_size=9), max_size=4))
def test_garbled_text_gives_finite_numbers_or_none(texts):
    assert all(number is None or abs(number.value) < float("inf") for number in parse_numbers(texts))
    assert all(meaning is None or meaning[0] > 0 for meaning in map(parse_multiplier, texts))


def test_a_piece_of_a_label_with_another_separator_does_not_turn_thousands_into_fractions():
    assert [number.value for number in parse_numbers(["0", "500", ".000", "1,500", "2,000"])][-2:] == [1500, 2000]
