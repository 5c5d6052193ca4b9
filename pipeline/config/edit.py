"""Changes one value in a YAML text, and leaves every other character as it was typed.

ruamel.yaml's parser says where each node lies. Its round trip is not used, since that sets the whole file
out afresh, and drops the comments that follow a removed key.
"""

import io
import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.nodes import CollectionNode, MappingNode, Node, ScalarNode

Key = str | int
Entry = tuple[Node, Node]  # a key and its value

INDENT = 2


def edited(text: str, path: Sequence[Key], value: Any) -> str:
    """Returns `text` with `value` at `path`. None removes the key, and any parent left empty."""
    mappings, entries = _descend(YAML(typ="safe", pure=True).compose(text), path)
    missing = path[len(entries) :]
    if value is None:
        return text if missing else _removed(text, mappings, entries)
    if not missing:
        return _replaced(text, entries[-1], f" {_flow(value)}")
    if len(mappings) > len(entries):
        return _appended(text, mappings[-1], missing, value)
    if not entries:  # the file holds only comments
        return _inserted(text, len(text.rstrip()), _block(missing, value, 0)).lstrip("\r\n")
    if mappings[-1].flow_style:
        return _replaced(text, entries[-1], f" {{{_pair(missing, value)}}}")
    key = entries[-1][0]
    lines = _block(missing, value, key.start_mark.column + INDENT)
    return _inserted(_replaced(text, entries[-1], ""), key.end_mark.index, lines)


def _descend(node: Node | None, path: Sequence[Key]) -> tuple[list[MappingNode], list[Entry]]:
    """The mappings along `path`, and the entry in each, as far as they exist."""
    mappings: list[MappingNode] = []
    entries: list[Entry] = []
    for name in path:
        if not isinstance(node, MappingNode):
            break
        mappings.append(node)
        found = [
            entry for entry in node.value if unicodedata.normalize("NFC", str(entry[0].value)) == str(name)
        ]
        if not found:
            break
        entries.append(found[0])
        node = found[0][1]
    return mappings, entries


def _replaced(text: str, entry: Entry, value: str) -> str:
    return _spliced(text, _after_colon(text, entry), _end(text, entry), value, entry)


def _appended(text: str, mapping: MappingNode, path: Sequence[Key], value: Any) -> str:
    end = _end(text, mapping.value[-1]) if mapping.value else mapping.end_mark.index - 1
    if mapping.flow_style:
        return text[:end] + ", " * bool(mapping.value) + _pair(path, value) + text[end:]
    return _inserted(text, end, _block(path, value, mapping.value[0][0].start_mark.column))


def _removed(text: str, mappings: list[MappingNode], entries: list[Entry]) -> str:
    depth = len(entries) - 1
    while depth > 1 and len(mappings[depth].value) == 1:  # a top-level heading stays, for its comments
        depth -= 1
    entry = entries[depth]
    start, end = entry[0].start_mark.index, _end(text, entry)
    if mappings[depth].flow_style:
        if comma := re.match(r"\s*, *", text[end:]):
            end += comma.end()
        elif comma := re.search(r", *\Z", text[:start]):
            start = comma.start()
    else:
        end += len(text[end:]) - len(text[end:].lstrip(" \t"))
    text = _spliced(text, start, end, "", entry)
    first, last = text.rfind("\n", 0, start) + 1, text.find("\n", start) + 1 or len(text)
    return text if text[first:last].strip() else text[:first] + text[last:]


def _spliced(text: str, start: int, end: int, new: str, entry: Entry) -> str:
    """Replaces text[start:end] with `new`, and keeps the comments inside `entry` on lines of their own."""
    bare = list(text[start:end])
    for scalar in _scalars(entry):
        for index in range(max(start, scalar.start_mark.index), min(end, scalar.end_mark.index)):
            bare[index - start] = " "
    indent = " " * entry[0].start_mark.column
    comments = [indent + comment for comment in re.findall(r"#[^\r\n]*", "".join(bare))]
    return _inserted(text[:start] + new + text[end:], start + len(new), comments)


def _inserted(text: str, index: int, lines: list[str]) -> str:
    """Inserts `lines` below the line that holds `index`."""
    newline = "\r\n" if "\r\n" in text else "\n"
    end = index + len(re.split(r"\r?\n", text[index:], maxsplit=1)[0])
    return text[:end] + "".join(newline + line for line in lines) + text[end:]


def _after_colon(text: str, entry: Entry) -> int:
    return text.index(":", entry[0].end_mark.index) + 1


def _end(text: str, entry: Entry) -> int:
    """The index just past the entry. A block's own end mark would include the comments that follow it."""
    key, value = entry
    start = _after_colon(text, entry)
    if value.start_mark.index < key.start_mark.index:  # an alias has the marks of its anchor
        return start + len(re.split(r"(?<=\S)[\s,\]}]", text[start:], maxsplit=1)[0])
    if _is_empty(value):
        return start
    if not isinstance(value, CollectionNode) or value.flow_style:
        return len(text[: value.end_mark.index].rstrip())
    last = value.value[-1]
    return _end(text, last if isinstance(value, MappingNode) else (key, last))


def _is_empty(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.value and not node.style


def _scalars(nodes: Sequence[Node]) -> Iterator[ScalarNode]:
    for node in nodes:
        if isinstance(node, ScalarNode):
            yield node
        else:
            for member in node.value:
                yield from _scalars(member if isinstance(node, MappingNode) else [member])


def _pair(path: Sequence[Key], value: Any) -> str:
    inner = f"{{{_pair(path[1:], value)}}}" if path[1:] else _flow(value)
    return f"{_flow(path[0])}: {inner}"


def _block(path: Sequence[Key], value: Any, column: int) -> list[str]:
    lines = [f"{' ' * (column + INDENT * depth)}{_flow(key)}:" for depth, key in enumerate(path)]
    return [*lines[:-1], f"{lines[-1]} {_flow(value)}"]


def _flow(value: Any) -> str:
    """The value as YAML on one line, quoted so that it is also valid in a flow collection."""
    yaml, stream = YAML(typ="safe", pure=True), io.StringIO()
    yaml.default_flow_style, yaml.width = True, sys.maxsize
    yaml.dump([value], stream)
    return stream.getvalue().strip()[1:-1]
