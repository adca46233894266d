#!/usr/bin/python3
"""Check that each folder includes only the layers that it may (docs/architecture.md)."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(r'^#\s*include\s+["<]([\w.-]+)[/">]', re.MULTILINE)
TOOLKIT = {"gtk", "gdk", "adwaita.h", "ui"}


def core_layers() -> list[str]:
    listing = re.search(r"^layers = \[(.*?)\]", (ROOT / "core/meson.build").read_text(), re.M | re.S)
    assert listing
    return re.findall(r"'(\w+)'", listing[1])


def forbidden() -> dict[str, set[str]]:
    """For each folder, what the first part of an included path may not be."""
    layers = core_layers()
    rules = {f"core/{layer}": TOOLKIT | {"app", *layers[i + 1:]} for i, layer in enumerate(layers)}
    for folder in rules.keys() - {"core/project"}:
        rules[folder].add("sqlite3.h")
    return rules | {"app/cli": TOOLKIT | {"sqlite3.h"}, "ui": {"app", "sqlite3.h"}}


def main() -> None:
    faults = [
        f"{path.relative_to(ROOT)}: {folder} may not include {name}"
        for folder, names in forbidden().items()
        for path in sorted((ROOT / folder).rglob("*.[ch]"))
        for name in INCLUDE.findall(path.read_text())
        if name in names
    ]
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
