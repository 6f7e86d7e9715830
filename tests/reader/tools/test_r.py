"""Charts as R and ggplot2 draw them when left to their defaults."""

import subprocess

import pytest

from tests.made_drawings import ERRORS, FALLING, NORTH, RISING, SOUTH, X
from tests.synth.test_tools import skip_if_absent

NUMBERS = {"north": NORTH, "south": SOUTH, "e": ERRORS, "x": X, "rising": RISING, "falling": FALLING}
DATA = "".join(f"{name} <- c({', '.join(map(str, values))})\n" for name, values in NUMBERS.items())
DATA += """
library(ggplot2)
trees <- c("Oak", "Ash", "Elm", "Pine"); names(north) <- trees; both <- rbind(North = north, South = south)
sites <- data.frame(tree = trees, site = rep(c("North", "South"), each = 4), mass = c(unname(north), south), e = e)
groups <- data.frame(x = x, y = c(rising, falling), group = rep(c("Treated", "Control"), each = 8))
one <- ggplot(sites[1:4, ], aes(tree, mass, ymin = mass - e, ymax = mass + e))
two <- ggplot(sites, aes(tree, mass, ymin = mass - e, ymax = mass + e, group = site))
curve <- ggplot(groups[1:8, ], aes(x, y)); curves <- ggplot(groups, aes(x, y)); dodge <- position_dodge(0.9)
key <- function(...) legend("top", c("Treated", "Control"), ...)
"""
CHARTS = {
    "bars": ("north", "barplot(north)"),
    "signed bars": ("signed", "barplot(north - 35)"),
    "horizontal bars": ("north", "barplot(north, horiz = TRUE, las = 1)"),
    "grouped bars": ("sites", "barplot(both, beside = TRUE, legend.text = TRUE, ylim = c(0, 70))"),
    "stacked bars": ("sites", "barplot(both, legend.text = TRUE)"),
    "hatched bars": (
        "sites",
        "barplot(both, beside = TRUE, density = c(10, 25), angle = c(45, 135), col = 1,"
        " legend.text = TRUE, ylim = c(0, 70))",
    ),
    "arrows as error bars": (
        "errors",
        "at <- barplot(north, ylim = c(0, 60)); arrows(at, north - e, at, north + e, 0.05, 90, code = 3)",
    ),
    "upper arrows": (
        "upper",
        "at <- barplot(north, ylim = c(0, 70)); arrows(at, north, at, north + e, 0.05, 90); text(at[2], 62, '*')",
    ),
    "pie": ("shares", "pie(north)"),
    "a radar with its numbers beside it": (
        "north",
        "print(ggplot(sites[order(trees), ], aes(tree, mass, group = 1)) + geom_polygon(fill = NA, colour = 4)"
        " + ylim(0, 60)"
        " + ggproto(NULL, coord_polar(start = -pi / 4), is_linear = function() TRUE) + theme_minimal()"
        " + labs(x = NULL, y = NULL))",
    ),
    "dot chart": ("north", "dotchart(north)"),
    "points": ("rising", "plot(x, rising)"),
    "log points": ("rising", "plot(x, rising, log = 'xy', pch = 17)"),
    "a fit": ("rising", "plot(x, rising, pch = 19); abline(lm(rising ~ x)); grid()"),
    "a rug": ("rising", "plot(x, rising); rug(x)"),
    "broken lines": ("groups", "matplot(x, cbind(rising, falling), type = 'b', pch = 1:2); key(pch = 1:2, col = 1:2)"),
    "lines": ("groups", "matplot(x, cbind(rising, falling), type = 'l', col = 1); key(lty = 1:2, bty = 'n')"),
    "symbols": ("groups", "matplot(x, cbind(rising, falling), pch = c(3, 8), col = 1); key(pch = c(3, 8))"),
    "a band": (
        "band",
        "plot(x, rising, 'n', ylim = c(0, 100)); polygon(c(x, rev(x)), c(rising - 5, rev(rising + 7)), col = 'grey',"
        " border = NA); lines(x, rising)",
    ),
    "gg bars": ("errors", "one + geom_col() + geom_errorbar(width = 0.2)"),
    "gg wide caps": ("errors", "one + geom_col(fill = 'white', colour = 1) + geom_errorbar() + theme_classic()"),
    "gg coloured bars": ("north", "one + geom_col(aes(fill = tree)) + coord_flip() + theme_minimal()"),
    "gg dodged bars": (
        "site errors",
        "two + geom_col(aes(fill = site), position = dodge) + geom_errorbar(position = dodge, width = 0.3)"
        " + scale_fill_grey() + theme_bw()",
    ),
    "gg stacked bars": ("sites", "two + geom_col(aes(fill = site)) + theme(legend.position = 'bottom')"),
    "gg point ranges": ("site errors", "two + geom_pointrange(aes(colour = site), position = position_dodge(0.4))"),
    "gg profiles": (
        "site errors",
        "two + geom_line(aes(linetype = site)) + geom_errorbar(width = 0.1) + geom_point(aes(shape = site), size = 2)",
    ),
    "gg lines": ("groups", "curves + aes(colour = group) + geom_line() + geom_point()"),
    "gg shapes": ("groups", "curves + geom_point(aes(shape = group)) + theme_bw()"),
    "gg areas": ("groups", "curves + geom_area(aes(fill = group), stat = 'identity')"),
    "gg smooth": ("rising", "curve + geom_point() + geom_smooth(method = 'lm')"),
    "gg smooth groups": ("groups", "curves + aes(colour = group) + geom_point() + geom_smooth(method = 'lm')"),
    "gg ribbon": ("band", "curve + geom_ribbon(aes(ymin = y - 5, ymax = y + 7), alpha = 0.2) + geom_line()"),
    "gg log": ("rising", "curve + geom_point() + scale_y_log10() + annotation_logticks(sides = 'l')"),
    "gg pie": (
        "shares",
        "ggplot(sites[1:4, ], aes('', mass, fill = tree)) + geom_col() + coord_polar('y') + theme_void()",
    ),
}
DEVICES = {"pdf": "pdf", "cairo_pdf": "pdf", "svg": "svg"}
CASES = [(name, "pdf") for name in CHARTS] + [
    (name, device) for name in ("grouped bars", "broken lines", "gg lines") for device in ("cairo_pdf", "svg")
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    skip_if_absent("ggplot2")
    folder, script = tmp_path_factory.mktemp("r"), DATA
    for name, device in CASES:
        code = f"print({CHARTS[name][1]})" if name.startswith("gg") else CHARTS[name][1]
        script += f"{device}('{name} {device}.{DEVICES[device]}', 5, 4); {code}; dev.off()\n"
    (folder / "draw.R").write_text(script)
    subprocess.run(["Rscript", "draw.R"], cwd=folder, check=True)
    return folder


@pytest.mark.parametrize(("name", "device"), CASES)
def test_the_data_comes_back(name, device, folder, check):
    check(folder / f"{name} {device}.{DEVICES[device]}", CHARTS[name][0])
