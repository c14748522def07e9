"""The texts in one of our own files: a domain, a page, a script or a module.

They are read from where they are used, so that a list of them cannot fall behind. In code, a text
is a string that reads like words. Its variable parts come out as {name}.
"""

import ast
import re
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path

import yaml

_SPOKEN_ATTRIBUTES = ("alt", "aria-label", "placeholder", "title")
# A template's ${part}, which may hold a template of its own.
_PART = r"\$\{(?:[^{}]|\{[^{}]*\})*\}"
_SCRIPT_TOKEN = re.compile(
    rf'//.*|/\*[\s\S]*?\*/|"((?:\\.|[^"\\\n])*)"|`((?:{_PART}|\\.|[^`\\])*)`'
)
# Names of keys, headers and errors, which are capitalised like a button's label.
_TECHNICAL = re.compile(r"Enter|Escape|Tab|Home|End|Authorization|Bearer .*|\w+[a-z-][A-Z]\w+")


def texts_in(file: Path) -> list[str]:
    """In the file's order, each once."""
    read = {".yml": _domain, ".html": _page, ".js": _script, ".py": _module}[file.suffix]
    return list(dict.fromkeys(text.strip() for text in read(file.read_text("utf-8"))))


def _domain(source: str) -> Iterator[str]:
    for variants in yaml.safe_load(source)["responses"].values():
        yield from (variant["text"] for variant in variants)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.texts: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.texts += [value for name, value in attrs if name in _SPOKEN_ATTRIBUTES and value]

    def handle_data(self, data: str) -> None:
        self.texts.append(data)


def _page(source: str) -> Iterator[str]:
    page = _Page()
    page.feed(re.sub(r"(?s){%.*?%}|{{.*?}}|{#.*?#}", "<br>", source))
    return (" ".join(text.split()) for text in page.texts if re.search(r"\w", text))


def _script(source: str) -> Iterator[str]:
    # A long text may be added up from several strings.
    for quoted, template in _SCRIPT_TOKEN.findall(re.sub(r'"\s*\+\s*"|`\s*\+\s*`', "", source)):
        text = re.sub(_PART, lambda part: _slot(part[0]), quoted or template)
        worded = re.match(r"[A-Z][a-z '’]|\{\w+\}[:.]? \w|.*\w \w+[.?!…]$", text)
        if worded and not _TECHNICAL.fullmatch(text):
            yield text
        for part in re.findall(_PART, template):
            yield from _script(part)


def _module(source: str) -> Iterator[str]:
    tree = ast.parse(source)
    constants = {
        ast.unparse(node.targets[0]): str(node.value.value)
        for node in tree.body
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant)
    }

    def spelt(part: ast.expr) -> str:
        if isinstance(part, ast.FormattedValue):
            code = ast.unparse(part.value)
            return constants.get(code) or _slot(code)
        return str(ast.literal_eval(part))

    def strings(node: ast.AST) -> Iterator[str]:
        if isinstance(node, ast.JoinedStr):
            yield "".join(map(spelt, node.values))
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            for child in ast.iter_child_nodes(node):
                yield from strings(child)

    return (text for text in strings(tree) if re.match(r"(?s)[A-Z{].* .*[.?!](\s|$)", text))


def _slot(code: str) -> str:
    """Named after the first thing in the code that is not a function."""
    name = re.search(r"[A-Za-z][\w.]*(?![\w.(])", code)
    return f"{{{name[0].rpartition('.')[2].lower() if name else 'value'}}}"
