"""The parsers of tick text, on whatever a recogniser may make of a smudge."""

import math
import random

from exchart.core.clocks import parse_clocks
from exchart.core.dates import datings, iso_date, parse_dates
from exchart.core.numbers import parse_multiplier, parse_number, parse_numbers, reads_either_way

PIECES = [
    *"00112359..,,--−+:/' \neE%$€·⁻⁺³⁰^*×x(){}kmM°٣½\0",
    *(
        "10",
        "000",
        "999",
        "12",
        "31",
        "2020",
        "1999",
        "Jan",
        "may",
        "Q1",
        "10^",
        "e-",
        "年",
        "月",
        "9" * 400,
        "1," * 200,
    ),
]


def labels(seed, count):
    rng = random.Random(seed)
    for _ in range(count):
        yield ["".join(rng.choices(PIECES, k=rng.randint(0, 5))) for _ in range(rng.randint(0, 6))]


def test_any_text_is_a_finite_number_or_none():
    found = 0
    for texts in labels(1, 2500):
        numbers = parse_numbers(texts, texts[::2])
        assert len(numbers) == len(texts) and reads_either_way(texts) in (True, False)
        for number in filter(None, [*numbers, *map(parse_number, texts)]):
            assert math.isfinite(number.value) and math.isfinite(number.step)
            found += 1
        assert all(math.isfinite(part) for text in texts for part in parse_multiplier(text) or ())
    assert found > 1000


def test_any_text_is_a_day_of_the_calendar_or_none():
    found = 0
    for texts in labels(2, 1200):
        texts += ["Jan 2020", "Dec 31", "23:59"][: len(texts) % 4]
        for days in (parse_dates(texts), parse_clocks(texts), *(one.days for one in datings(texts, *texts[:2]))):
            assert len(days) == len(texts) and all(iso_date(day) for day in days if day is not None)
            found += any(days)
    assert found > 1000


def test_a_dash_before_a_bare_power_is_a_raised_dot_and_no_offset():
    assert [parse_multiplier(text) for text in ("-10⁷", "-1e7", "-1×10⁷")] == [(1e7, 0), (1, -1e7), (1, -1e7)]
