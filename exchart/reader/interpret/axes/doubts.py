"""Why an axis's scale may be wrong, or why it has none. Each function gives a reason, or nothing."""

import re
from itertools import compress

import numpy as np

from exchart.core.numbers import reads_either_way
from exchart.core.record import Floats
from exchart.reader.interpret.axes.minor_ticks import bears_out
from exchart.reader.interpret.axes.tick_text import POWER
from exchart.reader.interpret.axes.tick_values import Scaled, seconds_of
from exchart.reader.interpret.axes.ticks import MIN_TICKS_TO_TRUST, UNSEEN_TICK, AxisTicks
from exchart.reader.interpret.labels import quoted

# Letters and common words of the languages that write a decimal comma.
_NOT_ENGLISH = re.compile(
    r"[À-ÖØ-öø-žА-я]|[α-ω]{3}|\b(?:der|und|von|im|pro|jahre?|zeit|anzahl|wert|de|du|des|la|les?|et|en|temps|del|el|los"
    r"|por|tiempo|valor|di|della|anno|tempo|do|da|em|ano|van|het|jaar|tijd|aantal|och|og|dan|tahun|ve|czas|rok)\b",
    re.IGNORECASE,
)


def refusal(axis_ticks: AxisTicks, values: Floats) -> str:
    readable = [text for text, value in zip(axis_ticks.texts, values, strict=True) if np.isfinite(value)]
    if len(readable) > 1:
        return f"the {axis_ticks.name} axis's tick labels ({quoted(axis_ticks.texts)}) fit no scale"
    count = f"one readable tick label ({quoted(readable)})" if readable else "no readable tick label"
    return f"the {axis_ticks.name} axis has {count}, and two are needed"


def scarcity_doubt(axis_ticks: AxisTicks, found: Scaled) -> str:
    """Two labels are enough if both recognisers agree on them, both have a tick, and the kind of scale is certain."""
    fit, as_read = found.fit, found.fit.values == found.read
    if as_read.sum() >= MIN_TICKS_TO_TRUST:
        return ""
    if as_read.sum() == 2 and axis_ticks.second_texts and axis_ticks.name != "radial":
        undisputed = np.equal(axis_ticks.second_texts, "") | (seconds_of(axis_ticks)[[0, 2]] == found.read).any(axis=0)
        seen = axis_ticks.weights > UNSEEN_TICK
        sure = (undisputed & seen)[as_read].all() and not (seen & np.isnan(fit.values) & np.isfinite(found.read)).any()
        # Nobody draws a log axis with labels that are this close.
        close = axis_ticks.is_exact and fit.scale == "linear" and np.nanmax(fit.values) < 2.9 * np.nanmin(fit.values)
        if sure and (close or fit.scale == "date" or np.nanmin(fit.values) <= 0 or bears_out(axis_ticks, fit)):
            return ""
    return f"the {axis_ticks.name} axis rests on two tick labels: check that they were read right"


def misfit_doubt(axis_ticks: AxisTicks, found: Scaled) -> str:
    fit, read, outvoted = found.fit, found.read, np.isnan(found.fit.values)
    (first, last), index = np.flatnonzero(~outvoted)[[0, -1]], np.arange(len(read))
    # A misfit is a misreading, unless it is a number that carries the axis on beyond a break. The zero in the corner
    # of a straight axis may be the other axis's.
    before = (index < first) & ((read - fit.values[first]) * fit.slope < 0)
    after = (index > last) & ((read - fit.values[last]) * fit.slope > 0)
    # Where nothing is drawn beyond the labels that fit, it does not matter what the axis does there.
    unused = (index < first) & (not axis_ticks.has_marks(-np.inf, axis_ticks.places[first]))
    unused |= (index > last) & (not axis_ticks.has_marks(axis_ticks.places[last], np.inf))
    unused &= (before | after) & (fit.agreeing >= MIN_TICKS_TO_TRUST) & (outvoted.sum() == 1)
    carrying = (before | after) & ~unused & ((read != 0) | (fit.scale == "log"))
    broken = axis_ticks.name != "radial" and carrying.any()
    # Between labels that fit well enough, misfits are blots and marks.
    telling = outvoted & ((index < first) | (index > last) | ((fit.values == read).sum() <= MIN_TICKS_TO_TRUST))
    if broken or telling.sum() > max(1, len(read) / 4) or outvoted.mean() > 0.5:
        texts = quoted(list(compress(axis_ticks.texts, outvoted)))
        return f"the {axis_ticks.name} axis has tick labels that do not fit it ({texts}): check that it is not broken"
    if (np.sign(fit.values) * np.sign(read) < 0).sum() > 1:
        return f"the {axis_ticks.name} axis counts both ways from 0 without minus signs: one side was taken as negative"
    backwards = (fit.slope > 0) == axis_ticks.upright and fit.scale == "log" and np.nanmin(fit.values) >= 1
    if backwards and any(map(POWER.fullmatch, axis_ticks.texts)):
        return (
            f"the {axis_ticks.name} axis's powers of ten run backwards: check that their exponents have no minus signs"
        )
    return ""


def separator_doubt(axis_ticks: AxisTicks) -> str:
    words, texts = f"{axis_ticks.title} {axis_ticks.wording}", axis_ticks.texts
    # Decimals are seldom padded with zeros to three places, as `2,000` and `2,500` would be.
    padded = all(re.fullmatch(r"\D*(\d+,\d00|\d{1,3})\D*", text) for text in texts)
    worded = re.search("[A-Za-z]{3}|[$£]", words + "".join(texts)) and not any("." in text for text in texts)
    if (padded or worded) and not _NOT_ENGLISH.search(words):
        return ""
    doubt = f"the {axis_ticks.name} axis's labels ({quoted(axis_ticks.texts, 2)}) could be thousands or decimals"
    return doubt * reads_either_way(axis_ticks.texts, axis_ticks.beside)
