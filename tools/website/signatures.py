"""Reference entries, read from the source of exported cells without running them."""

import ast
import re
from textwrap import dedent, indent

from .contents import link, public_names
from .menu import is_internal

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef

SECTION = re.compile(r"^(\w[\w ]*)\n-{3,}\n", re.MULTILINE)
FIELD = re.compile(r"^(\S.*)\n?((?: .*\n?|\n)*)", re.MULTILINE)
SESSION = re.compile(r"^ *>>> .*(?:\n *\S.*)*", re.MULTILINE)
PROSE_SECTIONS = ("Examples", "Notes", "References")


def fenced(text: str, kind: str = "python") -> str:
    """A block of code or raw markup, whatever backticks it holds."""
    fence = "```"
    while fence in text:
        fence += "`"
    return f"{fence}{kind}\n{text}\n{fence}"


def sessions(docstring: str) -> list[str]:
    """The `>>>` examples of a docstring. A blank line parts two of them."""
    return [dedent(session) for session in SESSION.findall(docstring)]


def prose(text: str, page: str) -> str:
    """A part of a docstring as Markdown, with its `>>>` examples as code."""
    return link(SESSION.sub(lambda session: f"\n{fenced(dedent(session[0]))}", text), page)


def field(head: str, description: str, page: str) -> str:
    """An argument, a result or an error, as an item of a definition list."""
    name, _, kind = head.partition(" : ")
    term = f"**{name}** [{link(kind, page)}]{{.kind}}" if kind else f"**{link(name, page)}**"
    text = link(dedent(description).strip(), page)
    return f"{term}\n:   {indent(text, '    ').lstrip()}" if text else term


def docstring_markdown(node: Definition, page: str) -> str:
    """A docstring in numpy's style, with a label for each section."""
    opening, *rest = SECTION.split(ast.get_docstring(node) or "")
    parts = [prose(opening, page)]
    for label, body in zip(rest[::2], rest[1::2], strict=True):
        parts.append(f"[{label}]{{.label}}")
        if label in PROSE_SECTIONS:
            parts.append(prose(body, page))
        else:
            parts += [field(head, description, page) for head, description in FIELD.findall(body)]
    return "\n\n".join(parts)


def defined(body: list[ast.stmt]) -> list[Definition]:
    """The documented functions and classes that a body defines, private ones aside."""
    found = [node for node in body if isinstance(node, Definition) and ast.get_docstring(node)]
    return [node for node in found if not node.name.startswith("_")]


def signature(node: Definition, source: str) -> str:
    """A definition's head as it was written, with a class's fields and constructor."""
    lines = source.splitlines()
    head = lines[node.lineno - 1 : node.body[0].lineno - 1]
    if isinstance(node, ast.ClassDef):
        for member in node.body:
            if isinstance(member, ast.AnnAssign) and not ast.unparse(member).startswith("_"):
                head += lines[member.lineno - 1 : member.end_lineno]
            elif isinstance(member, Function) and member.name == "__init__":
                head.append(signature(member, source))
    return "\n".join(head).rstrip().removesuffix(":")


def entry(node: Definition, source: str, page: str) -> str:
    """The signature and docstring of a function, or of a class and its methods."""
    anchor = f"#{node.name} " if public_names().get(node.name) == page else ""
    parts = [
        f"::: {{.reference}}\n\n### `{node.name}` {{{anchor}.unlisted}}",
        fenced(signature(node, source), "{.python .signature}"),
        docstring_markdown(node, page),
    ]
    for method in defined(node.body) if isinstance(node, ast.ClassDef) else []:
        decorators = "".join(map(ast.unparse, method.decorator_list))
        call = method.name
        if isinstance(method, Function) and "property" not in decorators:
            method.args.args = [a for a in method.args.args if a.arg not in ("self", "cls")]
            call += f"({ast.unparse(method.args)})"
        parts += [f"#### `{call}` {{.unlisted}}", docstring_markdown(method, page)]
    return "\n\n".join([*parts, ":::"])


def with_entries(source: str, page: str, *, shown: bool) -> list[Definition]:
    """What an exported cell defines that gets an entry.

    Where the source is shown it speaks for itself, and a user's page leaves the helpers out.
    """
    nodes = defined(ast.parse(source).body)
    if is_internal(page) and not shown:
        return nodes
    return [node for node in nodes if public_names().get(node.name) == page]


def reference(source: str, page: str, *, shown: bool) -> tuple[list[str], str]:
    """An exported cell's entries, and its source without the docstrings that they repeat."""
    nodes = with_entries(source, page, shown=shown)
    lines: list[str | None] = list(source.splitlines())
    for node in nodes:
        if len(node.body) > 1:
            docstring = node.body[0]
            end = docstring.end_lineno or 0
            end += lines[end] == ""
            lines[docstring.lineno - 1 : end] = [None] * (end - docstring.lineno + 1)
    rest = "\n".join(line for line in lines if line is not None)
    return [entry(node, source, page) for node in nodes], rest
