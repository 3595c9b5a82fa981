"""The recipes of docs/owners.md, as an owner would copy them."""

from __future__ import annotations

import re
from pathlib import Path

PAGE = Path(__file__).parents[3] / "docs/owners.md"


def blocks(title: str, language: str) -> list[list[str]]:
    [section] = [part for part in PAGE.read_text("utf-8").split("\n## ") if part.startswith(title + "\n")]
    return [block.splitlines() for block in re.findall(rf"```{language}\n(.*?)```", section, re.DOTALL)]


def settings(title: str) -> dict[str, str]:
    [lines] = blocks(title, "ini")
    return dict(line.split(" = ") for line in lines)
