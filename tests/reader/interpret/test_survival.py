"""A trial is rebuilt from the export of its curves, by the method of Guyot and others (2012)."""

import csv
import io

import numpy as np
import pytest
from pytest import approx

from exchart.synth.tools.statistical.survival import draw_trial, trial
from tests.made_drawings import drawing


def rebuilt(times, levels, risk_times, at_risk):
    """Each patient's time and event. In each interval, censoring is spread evenly until its number at risk is met."""
    patients, alive, left = [], 1.0, at_risk[0]
    for start, end, wanted in zip(risk_times, [*risk_times[1:], np.inf], [*at_risk[1:], None], strict=True):
        inside, censored = (times >= start) & (times < end), 0
        for _ in range(50):
            losses = start + (end - start) * np.arange(1, censored + 1) / (censored + 1) if censored else np.empty(0)
            own, estimate = [], alive
            for time, level in zip(times[inside], levels[inside], strict=True):
                risked = left - len(own) - (losses < time).sum()
                deaths = round(risked * (1 - level / estimate))
                own, estimate = own + [(time, True)] * deaths, estimate * (1 - deaths / max(risked, 1))
            surplus = left - len(own) - censored - wanted if wanted is not None else 0
            if not surplus or censored + surplus < 0:
                break
            censored += surplus
        patients += own + [(time, False) for time in losses]
        alive, left = estimate, left - len(own) - len(losses)
    return np.array(patients + [(times[-1], False)] * left).T


def hazard_ratio(control, treated):
    """By Cox's partial likelihood. Each arm is its times and its events."""
    (times, events), arm = np.hstack([control, treated]), np.repeat([0, 1], [len(control[0]), len(treated[0])])
    risked, beta = times >= times[events > 0, None], 0.0
    for _ in range(20):
        weights = risked * np.exp(beta * arm)
        shares = weights @ arm / weights.sum(axis=1)
        beta += (arm[events > 0] - shares).sum() / (shares * (1 - shares)).sum()
    return np.exp(beta)


@pytest.mark.parametrize("seed", range(3))
def test_a_trial_that_is_rebuilt_from_the_export_has_its_hazard_ratio(seed):
    arms = trial(np.random.default_rng(seed), (120, 200))
    with drawing(size=(6, 4.5)) as made:
        made.axes.set_position([0.2, 0.3, 0.55, 0.65])
        draw_trial(made.axes, arms, limits="band")
    rows = list(csv.DictReader(io.StringIO(made.read().long_table.to_csv())))

    def column(name, statistic):
        own = [row for row in rows if (row["series"], row["statistic"]) == (name, statistic)]
        return np.array([(row["x"], row["value"]) for row in own], float).T

    again = []
    for arm in arms:
        risk_times, at_risk = column(arm.name, "at risk")
        assert list(at_risk) == arm.at_risk
        assert column(arm.name, "censored") == approx(arm.censored, abs=0.01)
        again.append(rebuilt(*column(arm.name, ""), risk_times, at_risk.astype(int)))
    assert hazard_ratio(*again) == approx(hazard_ratio(*([arm.times, arm.events] for arm in arms)), rel=0.03)


def test_a_curve_without_events_is_not_lost_in_the_frame():
    with drawing(settings={"axes.spines.top": False, "axes.spines.right": False}) as made:
        made.axes.plot([0, 30], [100, 100], label="Sham", clip_on=False)
        made.axes.step([0, 4, 9, 30], [100, 60, 20, 10], where="post", label="Infected")
        made.axes.set(xlim=(0, 30), ylim=(0, 100), ylabel="Survival (%)")
        made.axes.legend(loc="center right")
    chart = made.read()
    assert (chart.form, [(one.name, len(one.marks)) for one in chart.series]) == (
        "survival",
        [("Sham", 2), ("Infected", 7)],
    )
