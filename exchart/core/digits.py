"""Writing a value with the digits that its pixels support."""

import math
from decimal import Decimal

from exchart.core.table import Figure

# The last digit is worth at most this many pixels, so rounding moves a value by a tenth of a pixel at most.
COARSEST_DIGIT = 0.2
# No picture places a mark better than this, in pixels, whatever the fit claims.
FINEST_DIGIT = 0.05
# The same for a path, whose coordinates are numbers of 32 bits.
FINEST_DRAWN = 0.002
# Up to this power of ten a number is written out, since some readers of CSV take `1e6` for 1.
_LONGEST_POWER = 15


def rounded(value: float, step: float) -> Figure | None:
    """The value down to the first digit that is worth `step` or less."""
    if not math.isfinite(value) or not 0 < step < math.inf:
        return exact(value)
    power = math.floor(math.log10(step))
    if -_LONGEST_POWER <= power <= 0 and 10**power < abs(value) < 10**_LONGEST_POWER:
        # The usual case, five times as fast.
        return Figure(f"{value:.{-power}f}")
    return _figure(Decimal(round(Decimal(float(value)).scaleb(-power))).scaleb(power))


def measured(value: float, per_pixel: float, uncertainty: float) -> Figure | None:
    """A value read off a mark whose position is `uncertainty` pixels in doubt (0 when that is not known)."""
    return rounded(value, per_pixel * min(max(uncertainty or COARSEST_DIGIT, FINEST_DIGIT), COARSEST_DIGIT))


def drawn(value: float, per_pixel: float, uncertainty: float) -> Figure | None:
    """A value read off a file's paths, whose coordinates are rounded by `uncertainty` pixels at most."""
    return rounded(value, per_pixel * min(max(2 * uncertainty, FINEST_DRAWN), COARSEST_DIGIT))


def exact(value: float, digits: int = 15) -> Figure | None:
    """A value that was given rather than measured, without the noise of binary fractions."""
    return _figure(Decimal(f"{value:.{digits}g}")) if math.isfinite(value) else None


def _figure(number: Decimal) -> Figure:
    if not number:
        return Figure("0")
    return Figure(format(number, "f" if abs(number.adjusted()) <= _LONGEST_POWER else "e"))
