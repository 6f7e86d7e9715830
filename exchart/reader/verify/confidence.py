"""From the evidence to the chance that a chart is right, and from that to its status."""

import json
import math
from functools import cache
from pathlib import Path

from exchart.core.chart import Chart
from exchart.core.issues import Code, Issue, each_once, noted
from exchart.reader.verify.evidence import Evidence

# A logistic model for charts that were measured on a picture, and one for those from a file's paths.
WEIGHTS = Path(__file__).with_name("confidence.json")
# The confidence from which a chart is `ok`.
OK = 0.9
# A second reading that agrees can outweigh these issues. The rest ask the user something that no ink can answer.
WEIGHED: tuple[Code, ...] = ("kind", "series", "unexplained ink", "missing ink", "disagreement")
# As a share of the ink that the table accounts for.
MUCH_INK = 0.15


@cache
def _weights() -> dict[str, dict[str, float]]:
    return dict(json.loads(WEIGHTS.read_text(encoding="utf-8")))


def chance_of(evidence: Evidence, model: str) -> float:
    weights = _weights()[model]
    odds = weights["bias"] + sum(weights.get(name, 0) * value for name, value in evidence.features.items())
    return 1 / (1 + math.exp(-odds))


def can_be_outweighed(issue: Issue) -> bool:
    """Readings by one network share its blind spots, so their agreement does not excuse much ink that is left."""
    return issue.code in WEIGHED and not (issue.code == "unexplained ink" and issue.region and issue.score > MUCH_INK)


def judged(chart: Chart, evidence: Evidence, model: str) -> Chart:
    """With its confidence and status. A chart that is `ok` has no issues, and one that is not has at least one."""
    issues, chance = each_once((*chart.issues, *evidence.issues)), chance_of(evidence, model)
    if not all(can_be_outweighed(issue) and evidence.features.get("some agree") for issue in issues):
        chance = min(chance, OK - 0.01)
    if (confidence := math.floor(1000 * chance) / 1000) < OK:
        issues = issues or noted(
            "low confidence", "charts like this one are often misread: compare it with its picture"
        )
        return chart.but(status="check", confidence=confidence, issues=issues, unexplained=evidence.unexplained)
    series = tuple(
        one.but(marks=tuple(mark.but(doubt="") if mark.doubt else mark for mark in one.marks)) for one in chart.series
    )
    return chart.but(status="ok", confidence=confidence, issues=(), series=series, unexplained=())
