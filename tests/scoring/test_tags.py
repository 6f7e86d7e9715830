import pytest

from exchart.scoring import failure_modes, size_classes


@pytest.mark.parametrize(
    ("table", "kind", "modes"),
    [
        ("a,b,c,d,e\n10,11,40,12,11", "line", ["sudden_change"]),
        ("a,b,c,d,e\n10,20,30,40,50", "line", []),
        ("a,b,c,d,e\n10,11,40,12,11", "bar", []),
        ("class,a,b,c,d\nlow,1,2,3,4\nmid,5,6,7,8\nhigh,91,92,93,94", "line", []),
        ("class,low,mid,high,top\n2020,1,5,6,91\n2021,2,6,7,92\n2022,3,7,8,93", "line", []),
        ("category,p,q\nA,1,2\nB,2,3\nC,30,4", "line", ["sudden_change"]),
        ("series,x,y\ns,1,5\ns,2,6\ns,90,7", "line", []),
        ("a,b\n50.1,49.9", "pie", ["large_slice"]),
        ("a,b,c\n50,30.1,19.9", "pie", []),
        ("a,b,c\n1,8,10", "radar", ["near_origin"]),
        ("a,b,c\n3,8,10", "radar", []),
        ("class,a,b\ns,0,-200000", "bar", ["zero_bar", "large_magnitude"]),
        ("class,a,b\n999999,,100000", "bar", []),
        ("x,y\n2000000,0", "scatter", ["large_magnitude"]),
    ],
)
def test_failure_modes_follow_from_the_table(table, kind, modes):
    assert failure_modes(table, kind) == modes


def test_sizes_halve_each_types_values_and_not_its_charts():
    kinds, counts = ["bar"] * 4 + ["pie"] * 2, [12, 3, 5, 4, 3, 2]
    assert size_classes(kinds, counts) == ["larger", "smaller", "smaller", "smaller", "larger", "smaller"]
