"""A Hub card, of a dataset or of a model: its header, and its prose from a template."""

from pathlib import Path

from huggingface_hub import CardData
from jinja2 import Environment, FileSystemLoader, StrictUndefined


def card_text(header: CardData, template: Path, **facts: object) -> str:
    loader = FileSystemLoader(template.parent)
    templates = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return f"---\n{header.to_yaml()}\n---\n\n{templates.get_template(template.name).render(facts).strip()}\n"
