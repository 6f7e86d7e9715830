"""Edits as a wandering hand makes them: mostly on the chart's own marks, and now and then on nothing."""

from exchart.review.edits import Step
from exchart.review.edits.spots import spots_of

KINDS = ["bar", "line", "scatter", "pie", "radar", "box", "histogram", "area"]
PARTS = ["low", "high", "low", "high", "x_low", "q1", "q3", "from", "to", "outliers", "outlier 1", "size"]
PARTS += ["n", "samples"]
SLIPS = ["41o", "21OO", "5m", "4..1"]


def any_step(chance, chart):
    """Those that leave little of a chart are rare."""

    def pixel():
        return chance.uniform(0, 600), chance.uniform(0, 500)

    spots = [spot for spot, _ in spots_of(chart)]
    anywhere = chance.randrange(3), chance.randrange(4)
    spot = series, key = chance.choice(spots) if spots and chance.random() < 0.85 else anywhere
    other, name = chance.randrange(len(chart.series) + 1), chance.choice(["x", "y", "y", "y2", "radial"])
    number = str(round(chance.uniform(-10, 100), chance.choice([0, 1, 1, 5])))
    text = chance.choice([*[number] * 8, "", "0", "1e3", "2020-03-01", chance.choice(SLIPS)])
    axis = {"name": name, "pixels": (pixel(), pixel()), "values": (chance.choice(["0", "1", "2020-01-01"]), text)}
    scale, part = chance.choice(["linear", "log", None]), chance.choice(PARTS)
    usual = [
        *[("add", {"series": series, "at": pixel(), "category": chance.choice([None, key])})] * 2,
        *[("move", {"spot": spot, "to": pixel(), "handle": chance.choice(["at", "at", "base"])})] * 2,
        *[("enter_value", {"spot": spot, "text": text})] * 3,
        *[("type_part", {"spot": spot, "part": part, "text": text})] * 4,
        ("add_part", {"at": pixel(), "spot": spot}),
        ("move_part", {"spot": spot, "part": part, "to": pixel()}),
        *[(edit, {"spot": spot, "text": text}) for edit in ("type_value", "type_x")],
        *[(edit, {"spots": [spot]}) for edit in ("delete", "confirm", "use_measurement")],
        ("reassign", {"spots": [spot], "series": other}),
        ("recategorise", {"spot": spot, "category": anywhere[1]}),
        (chance.choice(["accept", "reopen"]), {}),
    ]
    rare = [
        *[("set_axis", axis | {"scale": scale})] * 3,
        ("set_axis", axis | {"part": 1, "scale": scale}),
        ("move_line", {"name": name, "end": chance.choice(["break_at", "start", "end"]), "to": pixel()}),
        ("drop_break", {"name": name, "part": 1}),
        ("set_kind", {"kind": chance.choice(KINDS), "horizontal": chance.random() < 0.2, "categories": other == 0}),
        ("draw_series_as", {"series": series, "kind": chance.choice(KINDS)}),
        ("make_bubble", {"spot": spot}),
        ("drop_error_bars", {"spots": [spot], "along_x": other == 0}),
        ("explain_error_bars", {"meaning": "SE"}),
        *[(edit, {}) for edit in ("add_series", "drop_second_axis", "drop_sizes", "drop_template", "drop_perspective")],
        ("clear" if chance.random() < 0.2 else "add_series", {}),
        ("merge_series", {"series": series, "into": other}),
        ("rename_series", {"series": series, "name": text}),
        ("delete_series", {"series": other}),
        ("choose_axis", {"series": series, "second": other > 0}),
        ("add_category", {"index": key}),
        ("delete_category", {"category": key}),
        ("rename_categories", {"first": key, "names": [text, "z"]}),
        ("stack", {"stacked": other > 0}),
        ("set_rim", {"pixels": (pixel(), pixel(), pixel())}),
        ("move_centre", {"to": pixel()}),
        *[(edit, {"series": series}) for edit in ("keep_only", "make_fit", "drop_samples")],
        ("make_data", {"guide": 0}),
        ("sample_evenly", {"series": series, "step": chance.choice(["1", "0.5", text])}),
        ("drop_ends", {"series": series, "end": chance.choice(["low", "high"])}),
        ("type_counts", {"series": series, "count": chance.choice(["12", text])}),
        ("add_sample", {"spot": spot, "at": pixel()}),
        ("set_scale_bar", {"name": name, "pixels": (pixel(), pixel()), "length": text}),
        ("set_zero", {"name": name, "at": pixel()}),
        ("set_letter", {"letter": "b"}),
        (chance.choice(["dismiss", "drop_exclusions", "number_categories"]), {}),
        ("move_spoke", {"category": key, "to": pixel()}),
    ]
    return Step(*chance.choice(usual if chance.random() < 0.7 else rare))
