"""The page, and the few requests that it makes."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from fastapi import FastAPI, HTTPException, Query, Request
from fastapi.responses import JSONResponse, PlainTextResponse, Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from exchart.core.errors import InputError
from exchart.core.layouts import table_of
from exchart.core.rects import Rect
from exchart.formats.sources import ChangedPictureError, as_png
from exchart.pipeline.figures.vertices import vertices_of
from exchart.review import requests
from exchart.review.document import ConflictError, State
from exchart.review.edits import RefusedStepError
from exchart.review.guard import MAX_UPLOAD_BYTES, Guard
from exchart.review.item import Item
from exchart.review.places import as_shown
from exchart.review.queue import Queue
from exchart.review.reading import picture_of
from exchart.review.view import chart_view

_MEDIA = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_PAGE = {path.name: path for path in (Path(__file__).parent / "page").iterdir() if path.suffix in _MEDIA}
# How long a request waits for its chart to be read, before the page is told to ask again.
_PATIENCE_SECONDS = 2


class Change(BaseModel):
    revision: str
    edit: str
    arguments: dict[str, Any] = {}


_Share = Annotated[float, Field(ge=0, le=1)]


class Box(BaseModel):
    shares: tuple[_Share, _Share, _Share, _Share]


def create_app(queue: Queue, token: str) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.add_middleware(Guard, token=token)
    app.add_exception_handler(InputError, _refused)
    app.add_exception_handler(OSError, _not_written)

    def item_of(number: int) -> Item:
        if not 0 <= number < len(queue.items):
            raise HTTPException(404)
        return queue.items[number]

    @app.get("/")
    @app.get("/{name}")
    def page(name: str = "index.html") -> Response:
        if name not in _PAGE:
            raise HTTPException(404)
        return Response(_PAGE[name].read_bytes(), media_type=_MEDIA[_PAGE[name].suffix])

    @app.get("/api/queue")
    def listing() -> Response:
        rows = [item.row() for item in queue.listed()]
        return _json({"out": as_shown(queue.out), "maxUpload": MAX_UPLOAD_BYTES, "items": rows})

    @app.post("/api/queue")
    async def upload(request: Request, name: str) -> Response:
        items = await run_in_threadpool(requests.add_dropped, queue, name, await request.body())
        return _json([item.id for item in items])

    @app.get("/api/charts/{number}")
    def chart(number: int) -> Response:
        item = item_of(number)
        if not queue.wait_for(item, _PATIENCE_SECONDS):
            return _json({}, 202)
        if item.is_empty:
            return _json({"error": f"the last pages of {item.label} have no chart.", "empty": True}, 422)
        return _json(_view(item, requests.document_of(item).state()))

    @app.post("/api/charts/{number}")
    def change(number: int, change: Change) -> Response:
        item = item_of(number)
        try:
            return _json(_view(item, requests.change(queue, item, change.revision, change.edit, change.arguments)))
        except ConflictError:
            error = "this chart was changed in another tab or program, so your last edit was not made."
            return _json({"error": error, "view": _view(item, requests.document_of(item).state())}, 409)

    @app.get("/api/charts/{number}/picture")
    def picture(number: int) -> Response:
        picture = picture_of(requests.document_of(item_of(number)).state().chart)
        return Response(as_png(picture), media_type="image/png", headers={"X-Shrink": str(picture.shrink)})

    @app.post("/api/charts/{number}/picture")
    async def attach(request: Request, number: int, name: str, revision: str) -> Response:
        item, content = item_of(number), await request.body()
        path = await run_in_threadpool(requests.keep_picture, queue, name, content)
        try:
            return _json(_view(item, await run_in_threadpool(requests.attach, item, revision, path)))
        except ConflictError as error:
            raise InputError("this chart was changed in another tab or program. Try again.") from error

    @app.get("/api/charts/{number}/vertices")
    def vertices(number: int) -> Response:
        return _json({"points": vertices_of(requests.document_of(item_of(number)).state().chart)})

    @app.get("/api/charts/{number}/explanation")
    def explanation(number: int) -> Response:
        state = requests.document_of(item_of(number)).state()
        with queue.sights.of(state.chart) as sight:
            found = sight.explanation(state.chart)
        issues = [issue.model_dump() for issue in found.issues]
        return _json({"revision": state.revision, "leftovers": [*map(asdict, found.leftovers)], "issues": issues})

    @app.post("/api/charts/{number}/sight")
    def prepare(number: int) -> Response:
        with queue.sights.of(chart := requests.document_of(item_of(number)).state().chart) as sight:
            sight.prepare(chart)
        return _json({})

    @app.get("/api/charts/{number}/pages")
    def pages(number: int) -> Response:
        sheets, charts = requests.sheets(queue, item_of(number))
        places = {item: page for item, chart in charts.items() if (page := chart.source.page or 1) <= len(sheets)}
        rows = [
            item.row() | {"page": page, "box": sheets[page - 1].shares_of(charts[item])}
            for item, page in places.items()
        ]
        return _json({"file": sheets[0].file.name, "count": len(sheets), "charts": rows})

    @app.get("/api/charts/{number}/pages/{page}")
    def sheet(number: int, page: int, side: Annotated[int, Query(ge=50, le=3000)] = 1800) -> Response:
        return Response(as_png(requests.sheet(queue, item_of(number), page).picture(side)), media_type="image/png")

    @app.post("/api/charts/{number}/pages/{page}")
    def read_box(number: int, page: int, box: Box) -> Response:
        return _json([item.id for item in requests.read_box(queue, item_of(number), page, Rect(*box.shares))])

    @app.get("/api/charts/{number}/table")
    def table(number: int) -> Response:
        chart = requests.document_of(item_of(number)).state().chart
        text = table_of(chart, chart.has_error_bars).to_csv(separator="\t")
        return PlainTextResponse(text.encode(errors="replace"))

    @app.get("/api/export")
    def export(ending: str, alone: bool = False, meta: bool = False, chart: int | None = None) -> Response:
        items = queue.listed() if chart is None else [item_of(chart)]
        content, left_out = requests.export(items, ending, alone, meta)
        headers = {"Content-Disposition": "attachment", "X-Left-Out": str(left_out)}
        return Response(content, media_type="application/octet-stream", headers=headers)

    return app


def _view(item: Item, state: State) -> dict[str, Any]:
    source = state.chart.source
    return chart_view(state.chart) | {
        **item.row(),
        "confidence": state.chart.confidence,
        "revision": state.revision,
        "file": as_shown(requests.document_of(item).path),
        "size": source.size,
        # It changes with the picture, which the page then fetches again.
        "picture": f"{source.file} {source.sha256} {source.page} {source.region}",
        "canUndo": state.can_undo,
        "canRedo": state.can_redo,
        "setAside": [path.name for path in state.set_aside],
        "also": state.also,
        "told": state.told,
        "pointed": state.pointed,
        "named": state.named,
    }


class _AsciiJson(JSONResponse):
    """File names need not be valid Unicode."""

    def render(self, content: Any) -> bytes:
        return json.dumps(content, separators=(",", ":"), allow_nan=False).encode()


def _json(content: Any, status: int = 200) -> Response:
    return _AsciiJson(content, status)


def _refused(_: Request, error: Exception) -> Response:
    step = {"index": error.index} if isinstance(error, RefusedStepError) else {}
    return _json({"error": str(error), "changed": isinstance(error, ChangedPictureError), **step}, 422)


def _not_written(_: Request, error: Exception) -> Response:
    assert isinstance(error, OSError)
    folder = f" in {Path(error.filename).parent}" if error.filename else ""
    return _json({"error": f"nothing can be written{folder}: {error.strerror}."}, 507)
