import pytest

from exchart.models.prompts import fenced
from exchart.scoring.structure import structure_of
from exchart.scoring.truth import Truth

GRID = "class,2019,2020,2021\nExports,1,2,3\nImports,4,5,6"
PIE = "Car,Train,Bus\n50,30,20"
POINTS = "class,x,y\nControl,1,2\nControl,2,3\nTreated,1,5"


@pytest.mark.parametrize(
    ("table", "answer", "verdict"),
    [
        (GRID, "Year,imports,Exports\n2019,0,0\n2020,0,0\n2021,0,0", "correct"),
        (
            GRID,
            "series,x,y\n" + "".join(f"{s},{x}.0,1\n" for s in ("Exports", "Imports") for x in (2019, 2020, 2021)),
            "correct",
        ),
        (GRID, "class,2019,2020\nExports,1,2\nImports,4,5", "missing"),
        (GRID, "class,2019,2020,2021\nExports,1,2,3", "missing"),
        (GRID, GRID + "\nTotal,5,7,9", "redundant"),
        (GRID, "class,2019,2020\nExports,1,2\nImports,4,5\nTotal,5,7", "misinterpreted"),
        (GRID, GRID.replace("2021", "2022"), "misinterpreted"),
        (GRID, GRID + ",7", "misinterpreted"),
        (PIE, "category,value\nCar,1\nTrain,1\nBus,1", "correct"),
        (PIE, "class,Car,Train,Bus\nShare,1,1,1", "correct"),
        (PIE, "Other,Car,Train,Bus\n1,1,1,1", "redundant"),
        (PIE, "category,share,count\nCar,1,1\nTrain,1,1\nBus,1,1", "redundant"),
        (PIE, "category,value\nCar,1", "missing"),
        (PIE, "", "missing"),
        (POINTS, "series,Dose,Effect\nTreated,0,0\nControl,0,0\nControl,0,0", "correct"),
        (POINTS, "series,x,y\nTreated,0,0\nControl,0,0", "missing"),
        (POINTS, POINTS + "\nTreated,2,6", "redundant"),
        (POINTS, "x,y\n1,2\n2,3\n1,5", "misinterpreted"),
        ("x,y\n1,2\n3,4", "series,x,y\nvalue,1,2\nvalue,3,4", "correct"),
    ],
)
def test_a_table_is_judged_by_its_rows_and_columns(table, answer, verdict):
    assert structure_of(fenced(answer), Truth.of(table)) == verdict
