"""Pages that draw too much, that break off, or whose text is hidden."""

import io
import zlib

import pypdf
import pytest
from pypdf.annotations import Rectangle
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, StreamObject
from typer.testing import CliRunner

import exchart
from exchart.cli.app import app
from exchart.formats.pdf import MAX_PATHS
from exchart.formats.pdf.contents import MAX_INSTRUCTIONS
from tests.made_drawings import grid, near
from tests.made_papers import MEANS, PROSE, drawn, figure, typeset

STROKE = b"9 9 m 20 20 l S\n"


def named(**entries):
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})


def stream(writer, deflated, **entries):
    made = StreamObject()
    made.set_data(deflated)
    made.update(named(Filter=NameObject("/FlateDecode"), **entries))
    return writer._add_object(made)


def saved(writer):
    writer.write(file := io.BytesIO())
    return file.getvalue()


def bars_and(deflated, form=b""):
    """The bars' page goes on with these instructions, which may draw the form as `/Extra`."""
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(drawn()))
    [page] = writer.pages
    page[NameObject("/Contents")] = ArrayObject([page.raw_get("/Contents"), stream(writer, deflated)])
    extra = stream(writer, zlib.compress(form), Subtype=NameObject("/Form"), BBox=page.mediabox)
    page["/Resources"]["/XObject"].update(named(Extra=extra))
    return writer


TOO_MUCH = {
    "paths": lambda: bars_and(zlib.compress(STROKE * (MAX_PATHS + 1))),
    "forms": lambda: bars_and(zlib.compress(b"/Extra Do\n" * 1000), STROKE * 1000),
    "instructions": lambda: bars_and(zlib.compress(b" " * (MAX_INSTRUCTIONS + 1), 1)),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_a_page_past_the_limit_gets_one_line(name, tmp_path):
    (path := tmp_path / "heavy.pdf").write_bytes(saved(TOO_MUCH[name]()))
    run = CliRunner().invoke(app, ["extract", str(path), "--jobs", "1"], catch_exceptions=False)
    [line] = run.stderr.splitlines()
    assert (run.exit_code, run.stdout) == (1, "")
    assert "heavy.pdf" in line and f"{MAX_PATHS:,} paths" in line


def test_the_other_pages_are_read_all_the_same():
    writer = TOO_MUCH["forms"]()
    writer.append(io.BytesIO(typeset(PROSE + figure("Trees."))))
    charts = exchart.extract_all(saved(writer), threads=1)
    assert [(chart.source.page, chart.status) for chart in charts] == [(1, "failed"), (2, "ok")]


def overwritten(deflated):
    return deflated[:12] + b"\xff" * 40 + deflated[52:]


@pytest.mark.parametrize(
    ("damage", "status"),
    [(bytes, "ok"), (overwritten, "check"), (lambda deflated: deflated[: len(deflated) // 2], "check")],
    ids=["none", "overwritten", "cut off"],
)
def test_a_page_whose_instructions_break_off_needs_a_check(damage, status):
    harmless = b"".join(b"q %d w Q\n" % width for width in range(500))
    chart = exchart.extract(saved(bars_and(damage(zlib.compress(harmless)))), threads=1)
    assert (chart.status, grid(chart)) == (status, {"value": near(list(MEANS.values()), 55)})
    assert ["damaged" in reason for reason in chart.reasons] == [True] * (status == "check")


def caption_of(file):
    [chart] = exchart.extract_all(file, threads=1)
    return " ".join(chart.source.caption.split()[2:])


def covered(fill):
    return f"#box[Quillfield#place(top, dy: -2pt, rect(width: 41pt, height: 12pt, fill: {fill}))]"


@pytest.mark.parametrize(
    "word",
    [
        covered("black"),
        covered("white"),
        "#highlight(fill: black)[Quillfield]",
        "#box(width: 40pt, height: 8pt, clip: true, move(dy: 12pt)[Quillfield])",
        "#text(fill: white)[Quillfield]",
        "#text(fill: rgb(0, 0, 0, 0))[Quillfield]",
    ],
    ids=["black patch", "white patch", "black on black", "clipped", "white on white", "clear"],
)
def test_a_hidden_word_is_left_out_of_the_caption(word):
    assert caption_of(typeset(PROSE + figure(f"Trees at {word} in spring."))) == "Trees at in spring."


@pytest.mark.parametrize("word", ["#highlight[Quillfield]", covered("rgb(255, 255, 0, 80)")], ids=["under", "over"])
def test_a_highlighted_word_stays(word):
    assert caption_of(typeset(PROSE + figure(f"Trees at {word} in spring."))) == "Trees at Quillfield in spring."


@pytest.mark.parametrize("kind", ["/Square", "/Redact"])
def test_a_word_that_an_annotation_blacks_out_is_left_out(kind):
    linked = typeset(PROSE + figure("Trees at #link((page: 1, x: 0pt, y: 0pt))[Quillfield] in spring."))
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(linked))
    left, bottom, right, top = writer.pages[0]["/Annots"][0].get_object()["/Rect"]
    note = Rectangle((left, min(bottom, top) - 3, right, max(bottom, top) + 1), interior_color="000000")
    note.update(named(Subtype=NameObject(kind)))
    writer.add_annotation(0, note)
    assert (caption_of(linked), caption_of(saved(writer))) == ("Trees at Quillfield in spring.", "Trees at in spring.")
