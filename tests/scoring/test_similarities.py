import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from exchart.models.prompts import fenced
from exchart.scoring import adaptive_mape, point_mape, rms, rnss

TABLE = "year,argentina,brazil\n1999,200,158"
TITLE = "title,My table\n"


def test_rnss_of_the_published_example():
    assert rnss(["0.5,foo,0.6"], ["baz,foo,0.4"]) == {"rnss": approx(87.5)}


@pytest.mark.parametrize(
    ("answer", "table", "expected"),
    [
        ("a,b\n20,10", "a,b\n10,20", 100),
        ("class,2200\ns,5", "class,2000\ns,5", 95),
        ("a\n10", "a,b,c\n10,20,30", 100),
        ("a,b\n0,5", "a,b\n0,5", 50),
        ("a,b\n9,5", "a,b\n0,5", 100),
        ("a,b\nnan,5", "a,b\n3,5", 50),
        ("a,b\ninf,5", "a,b\n0,5", 50),
    ],
    ids=["any order", "headers too", "unpaired are free", "zero backwards", "no zero backwards", "nan", "inf"],
)
def test_rnss_keeps_the_published_quirks(answer, table, expected):
    assert rnss([fenced(answer)], [table])["rnss"] == approx(expected)


def test_rms_of_the_published_examples():
    wrong = TITLE + "year,argentina,brazil\n1999,202,0"
    assert list(rms([wrong], [TITLE + TABLE]).values()) == approx([66.333] * 3, abs=1e-3)
    assert rms([TABLE], [TITLE + TABLE]) == approx({"precision": 100, "recall": 66.667, "f1": 80}, abs=1e-3)


@pytest.mark.parametrize(
    "answer",
    [
        fenced("title,my TABLE\ncountry,1999\nBrazil,158\nArgentina,200"),
        "TITLE | My table <0x0A> year | argentina | brazil <0x0A> 1999 | 200 | 158",
    ],
)
def test_rms_takes_any_order_case_and_way_round_and_deplots_own_form(answer):
    assert rms([answer], [TITLE + TABLE])["f1"] == 100


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("c,k\nab,109", 91), ("c,k\nab,110", 0), ("c,k\nax,100", 75), ("c,k\nxy,100", 50), ("c,z\nxy,100", 0)],
)
def test_rms_forgives_a_tenth_of_a_value_and_half_of_a_name(answer, expected):
    assert rms([answer], ["c,k\nab,100"])["f1"] == approx(expected)


def test_rms_pairs_by_name_and_not_by_value():
    assert rms(["year,argentina,brazil\n1999,158,200"], [TABLE])["f1"] == 0


NOISE = {
    "empty": "",
    "none": None,
    "bytes": np.random.default_rng(0).bytes(10**6).decode(errors="surrogateescape"),
    "numbers": fenced(",".join(map(str, range(170_000)))),
    "ragged": fenced("1," * 4000 + "\n1" * 4000),
    "fences": "```csv" * 170_000,
    "open fence": "```csv\n" + "(" * 10**6,
    "commas": "(" + "," * 10**6,
    "digits": fenced("9" * 10**6),
}


@pytest.mark.parametrize("name", NOISE)
def test_noise_is_a_failed_chart(name):
    answers, tables = [NOISE[name]], [TABLE]
    assert adaptive_mape(answers, tables)["adaptive_mape"] == point_mape(answers, [[1, 2]]) == 100
    assert rnss(answers, tables)["rnss"] == rms(answers, tables)["f1"] == 0


CELLS = st.sampled_from(["nan", "inf", "-inf", "1e999", "1e-999", "-1e308", "1e308", "5e-324", "0", "%", "", '"', "7"])


@pytest.mark.filterwarnings("error")
@settings(derandomize=True, deadline=None, database=None)
@given(CELLS, CELLS, CELLS, CELLS)
def test_every_score_is_a_percentage_whatever_the_cells(a, b, c, d):
    answers, tables = [fenced(f"class,p,q,r\ns,{a},{b},1")], [f"class,p,q,r\ns,1,{c},{d}"]
    scores = adaptive_mape(answers, tables) | rnss(answers, tables) | rms(answers, tables)
    assert all(0 <= score <= 100 for score in scores.values())
