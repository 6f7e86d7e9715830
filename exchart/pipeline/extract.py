"""A file's chart, or all of them."""

from os import PathLike

from exchart.core.chart import Chart, Source
from exchart.formats.images import ImageInput
from exchart.formats.pdf import Pages
from exchart.models.model import Model
from exchart.pipeline.batch.jobs import NO_CHART_IN_PDF
from exchart.pipeline.figures.charts import charts_in
from exchart.pipeline.figures.loading import TemplateInput, name_of


def extract(
    image: ImageInput,
    template: TemplateInput | None = None,
    *,
    model: str | PathLike[str] | Model | None = None,
    measure: bool = True,
    x_step: float | None = None,
    error_bars: str = "",
    threads: int = 0,
    debug: str | PathLike[str] | None = None,
) -> Chart:
    """Read the chart in a picture or a PDF. The arguments and errors are those of `extract_all`.

    Of several charts it gives the first that has a table, or the one that best fits the template. Its status is then
    `check`, and its first reason says which it is.
    """
    charts = extract_all(
        image,
        template,
        model=model,
        measure=measure,
        x_step=x_step,
        error_bars=error_bars,
        threads=threads,
        debug=debug,
    )
    if not charts:
        return Chart(source=Source().but(file=name_of(image)), status="failed", reasons=(NO_CHART_IN_PDF,))
    if len(charts) == 1:
        return charts[0]
    ranks = [(chart.status == "failed", len(chart.reasons) if chart.template else 0) for chart in charts]
    chart = charts[index := ranks.index(min(ranks))]
    reason = f"this is chart {index + 1} of {len(charts)}: `exchart.extract_all` gives them all."
    return chart.but(status="failed" if chart.status == "failed" else "check", reasons=(reason, *chart.reasons))


def extract_all(
    file: ImageInput,
    template: TemplateInput | None = None,
    *,
    pages: Pages | None = None,
    model: str | PathLike[str] | Model | None = None,
    measure: bool = True,
    x_step: float | None = None,
    error_bars: str = "",
    threads: int = 0,
    debug: str | PathLike[str] | None = None,
) -> list[Chart]:
    """Read every panel of every figure in a picture or a PDF, in reading order.

    A file that cannot be opened, a template that makes no sense, or a model that cannot be used raises `InputError`.
    A chart that cannot be read has the status `failed`, with the reasons. So has a picture that is no chart, while a
    PDF's photographs, tables and diagrams are passed over.

    Args:
        file: A path, a file's bytes, a PIL image, or an array of grey, RGB or RGBA.
        template: A table to fill, with `____` or nothing in its blanks: a CSV or XLSX path, or rows, header first.
        pages: Which of a PDF's or a TIFF's, counted from 1: `3`, `[3, 5]` or `"2-4,7,10-"`.
        model: A multimodal model to draft the table: a Hub id, a folder, or what `exchart.load_model` gives.
        measure: Snap the model's values to the marks. False gives them as they are.
        x_step: Give curves at the multiples of this x.
        error_bars: What they stand for (`SD`, `SE` or `CI`), in place of what the captions say.
        threads: How many the reader uses; 0 for one per CPU.
        debug: A folder for a picture of what each stage saw.
    """
    charts = charts_in(
        file,
        template,
        pages=pages,
        model=model,
        measure=measure,
        x_step=x_step,
        error_bars=error_bars,
        threads=threads,
        debug=debug,
    )
    return list(charts)
