"""The manual names all that Tutee has, and nothing that it lacks."""

import re
import shlex
from functools import cache
from pathlib import Path
from urllib.parse import unquote

import pytest
import typer
import yaml
from markdown_it import MarkdownIt

from benchmarks.__main__ import BENCHMARKS
from bot.cli import app
from bot.commands import COMMANDS
from bot.intents import OWN
from learner import PRESETS
from policies import POLICIES
from policies.teaching import STRATEGIES

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]


def text(page):
    return (DOCS / page).read_text(encoding="utf-8")


@cache
def tokens(page):
    blocks = MarkdownIt("commonmark").enable("table").parse(text(page))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def code(page):
    """Each span of code, and each line of a block."""
    spans = (token.content for token in tokens(page) if token.type in ("code_inline", "fence"))
    return [line.strip() for span in spans for line in span.splitlines()]


def links(page):
    found = [token.attrs.get("href") or token.attrs.get("src") for token in tokens(page)]
    found += re.findall(r'<img src="(.*?)"', text(page))
    return [unquote(link) for link in found if link and "://" not in link]


def anchors(page):
    """As GitHub makes them from headings."""
    parsed = tokens(page)
    titles = (parsed[n + 1].content for n, t in enumerate(parsed) if t.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@cache
def commands():
    """Each command's options, by its words. An option is the set of its spellings."""

    def walk(words, command):
        for name, inner in getattr(command, "commands", {}).items():
            yield from walk((*words, name), inner)
        options = (option for option in command.params if option.opts[0].startswith("-"))
        yield words, [{*option.opts, *option.secondary_opts} for option in options]

    return dict(walk((), typer.main.get_command(app)))


def is_group(words):
    return any(other[:-1] == words for other in commands() if other)


def test_every_link_and_anchor_resolves():
    broken = []
    for page in PAGES:
        for link in links(page):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def test_the_index_lists_every_page():
    assert {page.name for page in DOCS.glob("*.md")} == {"README.md", *links("README.md")}


def test_every_path_of_the_repository_that_a_page_names_exists():
    path = re.compile(r"(bot|learner|media|nlu|policies|benchmarks|tests)/[\w./]*")
    named = {span for page in PAGES for span in code(page) if path.fullmatch(span)}
    assert [span for span in sorted(named) if not (ROOT / span).exists()] == []


def test_every_command_has_a_row_with_its_options():
    rows = text("commands.md").splitlines()
    for words in filter(lambda words: not is_group(words), commands()):
        ours = [row for row in rows if re.search(rf"^\| [^|]*`tutee {' '.join(words)}[ `]", row)]
        assert ours, words
        named = set(re.findall(r"`(--?[a-z-]+)`", ours[0])) | {"--data", "--config"}
        assert [option for option in commands()[words] if not option & named] == [], words
        assert named <= set().union(*commands()[words], {"--data", "--config"}), words


def test_every_command_that_a_page_shows_exists():
    wrong = []
    for page in PAGES:
        for line in code(page):
            shown = re.fullmatch(r"(?:\$ )?(?:tutee|\./run) (?!test\b)(.*)", line)
            given = shlex.split(shown[1], comments=True) if shown else []
            words = ()
            while is_group(words) and given and re.fullmatch(r"[a-z]+", given[0]):
                words = (*words, given.pop(0))
            known = set().union(*commands().get(words or ("serve",), []), {"--help"})
            if words not in commands() or {w for w in given if w.startswith("--")} - known:
                wrong.append(f"{page.name}: {line}")
    assert wrong == []


def test_every_setting_is_listed_with_its_default():
    table = text("configuration.md").split("## Settings")[1].split("\n## ")[0]
    rows = re.findall(r"(?m)^\| `(\w+)` \| (?:`(.*?)` )?\|", table)
    shipped = yaml.safe_load((ROOT / "config.yml").read_bytes())["tutee"]
    assert {name: yaml.safe_load(default) for name, default in rows} == shipped


def test_every_variable_is_listed():
    files = (file for name in ("bot", "learner", "nlu") for file in (ROOT / name).rglob("*.py"))
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    read = set(re.findall(r'"((?:TUTEE|TELEGRAM)_[A-Z_]+)"', source))
    assert read
    assert read - set(code("configuration.md")) == set()


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("asking.md", POLICIES),
        ("learning.md", PRESETS),
        ("teaching-strategies.md", STRATEGIES),
        ("language.md", OWN),
        ("commands.md", [f"/{name}" for name in COMMANDS]),
        ("benchmarks.md", BENCHMARKS),
    ],
)
def test_a_page_names_all_of_its_kind(page, names):
    assert set(names) - set(code(page)) == set()


def test_every_benchmark_that_a_page_runs_exists():
    lines = [line for page in PAGES for line in code(page)]
    runs = [re.match(r"\S*python -m benchmarks((?: [a-z_]+)+)", line) for line in lines]
    assert {name for run in runs if run for name in run[1].split()} - set(BENCHMARKS) == set()
    for module in re.findall(r"python -m (\w+\.[a-z_.]+)", "\n".join(lines)):
        path = ROOT.joinpath(*module.split("."))
        assert path.with_suffix(".py").exists() or (path / "__main__.py").exists(), module
