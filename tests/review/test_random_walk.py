"""Random keys and clicks in Chromium: only the named values change, or the page lists the others and can undo them."""

import random

import pytest
from playwright.sync_api import expect

from exchart import Chart
from exchart.review.view import chart_view
from tests.made_charts import at, made

STEPS = 24
HANDLE = """async () => (await import("/handles.js")).positionOf((await import("/state.js")).state.handle)"""
# These move about or look, begin something and give it up, or type what is no value.
HARMLESS = [
    *(f"Escape g {keys}" for keys in ("ArrowDown Tab", "Enter Enter", "Tab Tab Shift+Tab", "ArrowRight ArrowUp")),
    *("F2 Enter", "Backspace 7 Escape", "F2 7 Escape", "Escape n Escape", "Escape j m End Escape"),
    *("Escape j j", "Escape k b", "Escape j g", "Escape j 4 o 0 Enter Enter wait Escape", "Escape c c h v z f k"),
    *("Escape 4 1 Enter", "Escape y 3 0 Enter Escape c j"),
]


def cells(path):
    """Each text of the table by its series, its mark's key and its field."""
    view = chart_view(Chart.load(path))
    found = {(None, key, "category"): name for key, name in enumerate(view["categories"])}
    for i, series in enumerate(view["series"]):
        found[i, None, "series"] = series["name"]
        for mark in series["marks"]:
            texts = {"x": "" if view["grid"] else mark["x"], "value": mark["text"], **mark.get("cells", {})}
            for name, part in mark.get("parts", {}).items():
                field = "outliers" if name.startswith("outlier") else name
                texts[field] = f"{texts.get(field, '')} {part['text']}".strip()
            found |= {(i, mark["key"], field): text for field, text in texts.items() if field in view["fields"]}
    return found


def is_same(one, other):
    try:
        return float(one) == float(other)
    except (TypeError, ValueError):
        return (one or "") == (other or "")


class Walk:
    """Each gesture returns the cells that it names, with the text that it typed there, if any."""

    def __init__(self, tab, path, rng):
        self.tab, self.path, self.rng = tab, path, rng

    def current(self):
        cell = self.tab.page.evaluate("import('/state.js').then(({ state }) => state.cell)")
        return cell and (cell.get("series"), cell.get("key"), cell["field"])

    def look(self):
        keys = self.rng.choice(HARMLESS).split()
        for key in keys if self.current() or keys[0] == "Escape" else ():
            self.tab.settled() if key == "wait" else self.tab.page.keyboard.press(key)
        self.tab.settled()
        return {}

    def pick(self):
        if self.rng.random() < 0.5:
            self.tab.push(f"#sheet [id^=cell-] >> nth={self.rng.randrange(self.tab['#sheet [id^=cell-]'].count())}")
        else:
            pixels = [pixel for one in Chart.load(self.path).series for mark in one.marks for pixel in mark.pixels]
            self.tab.press("Escape", "f")
            self.tab.click(self.rng.choice([pixel for pixel in pixels if 0 < min(pixel) < max(pixel) < 500]))
        return {}

    def type(self):
        if not (cell := self.current()):
            return self.pick()
        is_name = cell[2] in ("series", "category")
        text = self.rng.choice(["heat", "Trial 2", "e"]) if is_name else str(self.rng.randrange(1, 10))
        opening = self.rng.choice([["Backspace"], ["F2"]] if is_name else [["Backspace"], ["F2"], []])
        ending = self.rng.choice(["Enter", "Tab", "ArrowDown", "click"])
        for key in [*opening, *text]:
            self.tab.page.keyboard.press(key)
        self.tab.push("#table-tab") if ending == "click" else self.tab.press(ending)
        if self.tab["#editor"].is_visible():
            expect(self.tab["#refusal"]).to_be_visible()
            expect(self.tab["#editor"]).to_have_value(text)
            self.tab.press("Escape")
            return {}
        return {cell: None if cell[2] == "outliers" else text}

    def paste(self):
        if not (cell := self.current()) or cell[2] != "value":
            return self.pick()
        self.tab.paste(text := str(self.rng.randrange(11, 60)))
        return {cell: text}

    def nudge(self):
        if (
            not (cell := self.current())
            or "nudge" not in (hint := self.tab["#hint"].inner_text())
            or "next cell" in hint
        ):
            return self.pick()
        self.tab.press("Shift+ArrowUp" if "↑" in hint else "Shift+ArrowRight")
        return self.moved(cell)

    def drag(self):
        self.tab.press("Escape", "f", *["j"] * self.rng.randrange(1, 4), *["b"] * self.rng.randrange(3))
        x, y = self.tab.page.evaluate(HANDLE)
        self.tab.drag((x, y), (x + 9, y - 9))
        return self.moved(self.current())

    def moved(self, cell):
        """A point's x and its value have one handle."""
        return {(*cell[:2], field): None for field in (("x", "value") if cell[2] in ("x", "value") else cell[2:])}

    def pan(self):
        self.tab.drag(at(9.5, 95), at(9, 90))
        self.tab.press("Escape", "f")
        return {}

    def step(self):
        before, chart = cells(self.path), Chart.load(self.path)
        weights = {self.look: 5, self.pick: 4, self.type: 7, self.paste: 1, self.nudge: 3, self.drag: 2, self.pan: 0.5}
        [gesture] = self.rng.choices(list(weights), list(weights.values()))
        named, after = gesture(), cells(self.path)
        assert not Chart.load(self.path).reviewed
        assert all(is_same(after.get(cell), text) for cell, text in named.items() if text)
        others = {cell for cell in {*before, *after} - {*named} if not is_same(before.get(cell), after.get(cell))}
        if others:
            assert named and self.tab["#also"].is_visible(), (
                named,
                [(one, before.get(one), after.get(one)) for one in others],
            )
            self.tab.push("#undo-also")
            assert Chart.load(self.path) == chart
            return "listed"
        return "kept" if after == before else "changed"


@pytest.mark.parametrize("seed", [0])
def test_only_the_named_values_change_or_the_page_lists_the_others(seed, stack, pie, review):
    charts = {"stack": stack, "pie": pie} | {name: made(name) for name in ("crosses", "boxes", "bins", "bands")}
    tab, rng, outcomes = review(**charts), random.Random(seed), set()
    for name in charts:
        tab.turn_to(name)
        walk = Walk(tab, f"{name}.json", rng)
        outcomes |= {walk.step() for _ in range(STEPS)}
    assert outcomes == {"kept", "changed", "listed"}
