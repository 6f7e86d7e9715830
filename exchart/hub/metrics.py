"""A metric as a static Space, which any account may have, and from which `evaluate.load` needs no ExChart."""

import ast
import re
import shutil
from html import escape
from pathlib import Path

from huggingface_hub import RepoCard
from markdown_it import MarkdownIt

from exchart.hub.artifacts import CARD, PAGE

_OUR_IMPORT = re.compile(r"^( *)from exchart\.([\w.]+) import", re.MULTILINE)
_STYLE = (
    "body { max-width: 50em; margin: 2em auto; padding: 0 1em; font: 16px/1.5 system-ui, sans-serif }"
    "pre { padding: 1em; overflow: auto; background: #8882 } th, td { padding: .3em 1em .3em 0; text-align: left }"
)


def stage_metric(source: Path, checkout: Path, space: Path) -> None:
    """From its folder in `metrics/`. Whatever was staged in `space` before is removed."""
    shutil.rmtree(space, ignore_errors=True)
    space.mkdir(parents=True)
    shutil.copy(source / CARD, space)
    (space / PAGE).write_text(_page(RepoCard.load(source / CARD)), "utf-8")
    script = _unguarded((source / f"{source.name}.py").read_text("utf-8"))
    modules = _imported_modules(script, checkout)
    for name, code in modules.items():
        (space / f"{_flat(name)}.py").write_text(_with_flat_imports(code), "utf-8")
    listed = "".join(f"from .{_flat(name)} import __name__ as _\n" for name in sorted(modules))
    note = "# `evaluate.load` fetches only the files that this one names."
    (space / f"{source.name}.py").write_text(f"{_with_flat_imports(script)}\n\n{note}\n{listed}", "utf-8")


def _unguarded(script: str) -> str:
    """Without the `try` around its imports, which tells the user of a clone that ExChart is not installed."""
    tree = ast.parse(script)
    tree.body = [inner for outer in tree.body for inner in (outer.body if isinstance(outer, ast.Try) else [outer])]
    return ast.unparse(tree)


def _imported_modules(script: str, checkout: Path) -> dict[str, str]:
    """The code of each of ours that it imports, directly or not, by its name within the package."""
    modules: dict[str, str] = {}
    waiting = [script]
    while waiting:
        for _, name in _OUR_IMPORT.findall(waiting.pop()):
            if name not in modules:
                modules[name] = checkout.joinpath("exchart", *name.split(".")).with_suffix(".py").read_text("utf-8")
                waiting.append(modules[name])
    return modules


def _flat(name: str) -> str:
    return name.replace(".", "_")


def _with_flat_imports(code: str) -> str:
    return _OUR_IMPORT.sub(lambda match: f"{match[1]}from .{_flat(match[2])} import", code)


def _page(card: RepoCard) -> str:
    head = f'<meta charset="utf-8"><title>{escape(card.data["title"])}</title><style>{_STYLE}</style>'
    return f'<!doctype html><html lang="en">{head}\n{MarkdownIt().enable("table").render(card.text)}</html>\n'
