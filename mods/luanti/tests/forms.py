"""Reads a formspec as a client does."""

from __future__ import annotations

import re
from dataclasses import dataclass

CLICKABLE = {
    "button": 2,
    "button_exit": 2,
    "image_button": 3,
    "item_image_button": 3,
    "field": 2,
    "checkbox": 1,
}


def split(text: str, mark: str) -> list[str]:
    """At each `mark` that no backslash escapes."""
    parts = [""]
    for piece in re.findall(r"\\.|.", text, re.DOTALL):
        if piece == mark:
            parts.append("")
        else:
            parts[-1] += piece
    return parts


@dataclass
class Element:
    kind: str
    parts: list[str]

    @property
    def name(self) -> str:
        return self.parts[CLICKABLE[self.kind]]

    @property
    def middle(self) -> tuple[float, float]:
        x, y = map(float, self.parts[0].split(","))
        width, height = (0.3, 0) if self.kind == "checkbox" else map(float, self.parts[1].split(","))
        return x + width / 2, y + height / 2


class Form:
    def __init__(self, text: str) -> None:
        self.text = text
        self.elements = []
        for element in split(text, "]")[:-1]:
            kind, _, rest = element.partition("[")
            self.elements.append(Element(kind, [re.sub(r"\\(.)", r"\1", part) for part in split(rest, ";")]))

    def all(self, kind: str) -> list[Element]:
        return [element for element in self.elements if element.kind == kind]

    def named(self, name: str) -> Element:
        (found,) = (each for each in self.elements if each.kind in CLICKABLE and each.name == name)
        return found

    def labelled(self, label: str) -> Element:
        """The last button with this label."""
        return [button for button in self.all("button") if button.parts[-1] == label][-1]

    def pictures(self, action: str) -> dict[str, Element]:
        """By item, those on which a click does `action`."""
        buttons = self.all("item_image_button")
        return {button.parts[2]: button for button in buttons if button.name.startswith(action + "_")}

    def is_checked(self, name: str) -> bool:
        return self.named(name).parts[-1] == "true"

    @property
    def words(self) -> list[str]:
        """Every label and tooltip."""
        labels = [each.parts[-1] for kind in ("label", "tooltip", "button") for each in self.all(kind)]
        return labels + [checkbox.parts[2] for checkbox in self.all("checkbox")]
