"""Try, then choose: a clear chart takes one reading, and an unclear one is read again until readings agree."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from exchart.core.chart import Chart
from exchart.core.record import Move
from exchart.reader.verify.agreement import Agreement, agreement
from exchart.reader.verify.confidence import WEIGHED, chance_of, judged
from exchart.reader.verify.evidence import Evidence, evidence_of
from exchart.reader.verify.reference import Reference

# The chance from which no further reading is worth its time.
CLEAR = 0.93
# Of readings whose chances differ by under this share, the earliest is kept: its zoom suits the network best.
AS_LIKELY = 0.002
# Two readings of so many markers never agree, and each takes seconds.
SWARM = 1500


@dataclass(frozen=True, eq=False)
class Candidate:
    """One reading, in pixels of its own."""

    chart: Chart
    # None where it gave no table.
    reference: Reference | None
    # The way to the pixels that all readings share.
    back: Move

    @cached_property
    def evidence(self) -> Evidence:
        return evidence_of(self.chart, self.reference)

    def agreement_with(self, other: "Candidate") -> Agreement:
        assert self.reference
        area, chart = self.reference.area, other.chart.moved(other.back.then(self.back.inverse))
        return agreement(self.chart, chart, (area.width + area.height) / 2)


def best_of(candidates: Iterable[Candidate]) -> Chart:
    """Verified, and in the shared pixels. No more candidates are asked for than are needed."""
    tried: list[Candidate] = []
    agreements: dict[Candidate, list[Agreement]] = {}
    for candidate in candidates:
        for other in agreements:
            agreements[other].append(other.agreement_with(candidate))
        if candidate.reference:
            agreements[candidate] = [candidate.agreement_with(other) for other in tried]
        tried.append(candidate)
        if _is_settled(tried, agreements):
            break
    if not agreements:
        return tried[0].chart.moved(tried[0].back)
    chances = {one: chance_of(one.evidence.among(others), "picture") for one, others in agreements.items()}
    best = next(one for one, chance in chances.items() if chance > (1 - AS_LIKELY) * max(chances.values()))
    return judged(best.chart, best.evidence.among(agreements[best]), "picture").moved(best.back)


def _is_settled(tried: Sequence[Candidate], agreements: dict[Candidate, list[Agreement]]) -> bool:
    if not agreements:
        return tried[0].chart.has_issue("no chart", "not read") or len(tried) > 2
    if any(one.is_whole and one.names for own in agreements.values() for one in own):
        return True
    first = tried[0]
    if first.chart.kind == "scatter" and sum(len(one.marks) for one in first.chart.series) > SWARM:
        return True
    doubted = any(issue.code in WEIGHED for issue in (*first.chart.issues, *first.evidence.issues))
    return len(tried) == 1 and not doubted and chance_of(first.evidence, "picture") >= CLEAR
