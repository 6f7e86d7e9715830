"""An SVG gives its chart or one clear line, and makes ExChart open nothing else."""

import base64
import socketserver
import threading
from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

import exchart
from exchart.cli.app import app
from exchart.formats import svg
from exchart.formats.pdf import MAX_PATHS
from exchart.formats.pdf.cutting import figure_pixels
from tests.made_drawings import NORTH, TREES, drawing, grid, near

START = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="99" height="99">'
MAGENTA = (255, 0, 255)


@pytest.fixture(scope="module")
def bars():
    """From its root element on."""
    with drawing("svg") as made:
        made.axes.bar(TREES, NORTH)
    return made.file[made.file.index(b"<svg") :].decode()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def extract(content):
    Path("figure.svg").write_bytes(content.encode() if isinstance(content, str) else content)
    return CliRunner().invoke(app, "extract figure.svg --jobs 1", catch_exceptions=False)


def refusal(content):
    run = extract(content)
    [line] = run.stderr.splitlines()
    assert (run.exit_code, run.stdout, line.count("figure.svg")) == (1, "", 1)
    return line


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: f'<?xml version="1.0" encoding="UTF-16"?>{text}'.encode("utf-16"),
        lambda text: f'\n  <?xml version="1.0"?>\n<!-- Saved by hand -->\n{text}',
        lambda text: text.replace(' xmlns="http://www.w3.org/2000/svg"', "", 1),
        lambda text: text.replace('width="324pt" height="230.4pt"', 'width="100%" height="100%"'),
        lambda text: text.replace('width="324pt" height="230.4pt"', 'width="3240" height="2304"'),
        lambda text: text.replace('width="324pt" height="230.4pt"', 'width="40mm" height="28.4mm"'),
        lambda text: '<!DOCTYPE svg [<!ENTITY tree "Oak">]>' + text.replace(">Oak<", ">&tree;<"),
    ],
    ids=["byte order mark", "UTF-16", "blank line", "no namespace", "no size", "huge", "tiny", "own entity"],
)
def test_an_svg_as_programs_save_it_gives_the_same_table(bars, saved):
    assert saved(bars) != bars
    assert extract(saved(bars)).exit_code == 0
    chart = exchart.extract("figure.svg", threads=1)
    assert (chart.status, chart.categories, grid(chart)) == ("ok", tuple(TREES), {"value": near(NORTH, 55)})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "malformed"),
        (START + "<g><path d='M0 0", "malformed"),
        (START + "<text>R&D</text></svg>", "malformed"),
        (b"\x00\xff\x13 no text", "malformed"),
        ("<html><body>Not found</body></html>", "no SVG"),
        (START.replace("99", "0") + "</svg>", "cannot be drawn"),
        (START + "</svg>", "no chart"),
    ],
    ids=["empty", "cut off", "bare ampersand", "binary", "a web page", "no size", "blank"],
)
def test_a_file_that_is_no_sound_svg_gets_one_line(content, cause):
    assert cause in refusal(content)


def used(times, levels):
    groups = (f'<g id="g{level + 1}">' + f'<use href="#g{level}"/>' * times + "</g>" for level in range(levels))
    return f'{START}<path id="g0" d="M0 0L9 9"/>{"".join(groups)}</svg>'


PAST_A_LIMIT = {
    "deep": (lambda: START + "<g>" * 5000 + "</g>" * 5000 + "</svg>", "200 deep"),
    "uses itself": (lambda: START + '<g id="a"><use xlink:href="#a"/></g></svg>', "use themselves"),
    "many paths": (lambda: START + '<path d="M0 0L9 9"/>' * (MAX_PATHS + 1) + "</svg>", f"{MAX_PATHS:,} paths"),
    "many uses": (lambda: used(10, 9), f"{MAX_PATHS:,} paths"),
    "large": (lambda: START + " " * svg.MAX_BYTES + "</svg>", "32 MB"),
    "entities that multiply": (
        lambda: (
            '<!DOCTYPE svg [<!ENTITY e0 "chart">'
            + "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
            + f"]>{START}<text>&e9;</text></svg>"
        ),
        "malformed",
    ),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_an_svg_past_a_limit_gets_one_line(name):
    content, cause = PAST_A_LIMIT[name]
    assert cause in refusal(content())


@pytest.fixture
def server():
    """On loopback. It answers nothing, and lists who connected."""

    class Listener(socketserver.TCPServer):
        def verify_request(self, request, address):
            self.callers.append(address)

    with Listener(("127.0.0.1", 0), socketserver.BaseRequestHandler) as listener:
        listener.callers = []
        threading.Thread(target=listener.serve_forever, args=(0.01,), daemon=True).start()
        yield listener
        listener.shutdown()


@pytest.fixture(params=["relative path", "absolute path", "file URL", "URL"])
def place(request, tmp_path, server):
    """The start of a link to files that would show in the figure if they were opened."""
    Image.new("RGB", (9, 9), MAGENTA).save("other.png")
    Path("other.svg").write_text(START + '<rect id="patch" width="99" height="99" fill="#f0f"/></svg>')
    Path("other.css").write_text("path { fill: #f0f !important }")
    Path("other.txt").write_text("Private")
    Path("other.dtd").write_text('<!ENTITY other "Private">')
    yield {
        "relative path": "",
        "absolute path": f"{tmp_path}/",
        "file URL": f"{tmp_path.as_uri()}/",
        "URL": f"http://127.0.0.1:{server.server_address[1]}/",
    }[request.param]
    assert server.callers == []


def read_with(bars, elements, prolog=""):
    Path("figure.svg").write_text(prolog + bars.replace("</svg>", f"{elements}</svg>"), encoding="utf-8")
    return exchart.extract("figure.svg", threads=1)


def shows_magenta(chart):
    return (figure_pixels(chart.source) == MAGENTA).all(axis=2).any()


def embedded(kind, content):
    return f'<image width="20" height="20" href="data:image/{kind};base64,{base64.b64encode(content).decode()}"/>'


def test_a_picture_that_the_svg_itself_holds_is_drawn(bars):
    Image.new("RGB", (9, 9), MAGENTA).save("own.png")
    assert shows_magenta(read_with(bars, embedded("png", Path("own.png").read_bytes())))


def test_no_link_is_followed(bars, place):
    picture = f'<image width="20" height="20" href="{place}other.png"/>'
    inner = f"{START}{picture}</svg>".encode()
    elements = f"""
        {picture}
        <image width="20" height="20" xlink:href="{place}other.svg"/>
        <use href="{place}other.svg#patch"/>
        {embedded("svg+xml", inner)} {embedded("png", inner)}
        <filter id="shown"><feImage href="{place}other.png"/></filter>
        <rect width="20" height="20" fill="none" filter="url(#shown)"/>
        <style>@import url("{place}other.css");
        @font-face {{ font-family: Other; src: url("{place}other.txt") }}</style>
        <include xmlns="http://www.w3.org/2001/XInclude" href="{place}other.svg"/>"""
    prolog = f'<?xml-stylesheet href="{place}other.css"?><!DOCTYPE svg SYSTEM "{place}other.dtd">'
    chart = read_with(bars, elements, prolog)
    assert (grid(chart), shows_magenta(chart)) == ({"value": near(NORTH, 55)}, False)


def test_no_script_is_run(bars, server):
    url = f"http://127.0.0.1:{server.server_address[1]}/"
    script = f"document.querySelectorAll('text').forEach(text => text.remove()); fetch('{url}')"
    chart = read_with(bars, f'<script href="{url}"/><script>{script}</script><g onload="{script}"/>')
    assert (chart.categories, server.callers) == (tuple(TREES), [])


@pytest.mark.parametrize(
    "declared", ['[<!ENTITY other SYSTEM "{}other.txt">]', 'SYSTEM "{}other.dtd"'], ids=["entity", "definitions"]
)
def test_an_entity_of_another_file_is_not_fetched(bars, place, declared):
    line = refusal(f"<!DOCTYPE svg {declared.format(place)}>" + bars.replace(">Oak<", ">&other;<"))
    assert "malformed" in line and "Private" not in line
