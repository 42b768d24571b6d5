"""Runs the cells of one documentation page under Pyodide, as a notebook's kernel would."""

import __future__

import ast
import io
import json
import re
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress
from pprint import pformat
from types import ModuleType

from pyodide.code import eval_code

import causalmetrics

FORMS = [("_repr_html_", "html"), ("_repr_svg_", "html"), ("_repr_markdown_", "text")]
PROMPT = re.compile(r"\s*(>>>|\.\.\.)( |$)|\s*>>>")
LEFT_OUT = {"filelock", "joblib", "oxidd"}  # what the package uses, and a browser cannot have


class UnavailableError(Exception):
    """A statement needs something that the browser lacks. The argument names it."""


class EarlierCellError(Exception):
    """A cell above the one that was run has failed. The arguments are its place and its error."""


def shown(value: object) -> dict[str, str]:
    """A value in the richest form that it offers."""
    for method, kind in [] if isinstance(value, type) else FORMS:
        if text := getattr(value, method, lambda: None)():
            return {"kind": kind, "text": text}
    return {"kind": "text", "text": pformat(value, width=88, compact=True, sort_dicts=False)}


def display_module() -> ModuleType:
    """The little of IPython.display that the pages use to show markup."""
    module = ModuleType("IPython.display")
    for name in "HTML", "SVG", "Markdown":
        method = {f"_repr_{name.lower()}_": lambda self: str(self)}
        setattr(module, name, type(name, (str,), method))
    return module


def described(error: BaseException) -> str:
    """An error's class and message."""
    return "".join(traceback.format_exception_only(error)).rstrip()


def bound_names(statement: ast.stmt) -> list[str]:
    """The names that a statement may define, or fill."""
    names = []
    for node in ast.walk(statement):
        if isinstance(node, ast.alias):
            names.append(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.append(node.id)
        elif isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
            names.append(ast.unparse(node.value))
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Attribute) and node.attr in ("append", "extend", "add", "update"):
            names.append(ast.unparse(node.value))
    return names


def used_names(statement: ast.stmt) -> list[str]:
    """The names that occur in a statement."""
    return [node.id for node in ast.walk(statement) if isinstance(node, ast.Name)]


def is_literal(line: str) -> bool:
    """Whether a line is a bare value, such as `(1, 'A')`."""
    try:
        ast.literal_eval(line)
    except (ValueError, SyntaxError):
        return False
    return True


def session_code(session: str, stored: str) -> str:
    """The code in a `>>>` example: all but the outputs that it came with, prompt or no prompt."""
    outputs = {line.strip() for line in stored.splitlines()}
    code, after_prompt = [], False
    for line in session.splitlines():
        if prompt := PROMPT.match(line):
            code.append(line[prompt.end() :])
        elif line.strip() not in outputs and not (after_prompt and is_literal(line)):
            code.append(line)
        after_prompt = bool(prompt)
    return "\n".join(code)


def missing_module(error: BaseException | None) -> str | None:
    """The package whose absence led to an error."""
    while error is not None:
        name = error.name if isinstance(error, ImportError) else None
        if name and (isinstance(error, ModuleNotFoundError) or name == "IPython.display"):
            return name.partition(".")[0]
        error = error.__cause__
    return None


class Missed(list):
    """An import hook that finds nothing, and notes which of `LEFT_OUT` were looked for.

    Without these the package may reach a limit or write no file, and not raise an ImportError.
    """

    def find_spec(self, name: str, *_: object) -> None:
        if name in LEFT_OUT:
            self.append(name)


MISSED = Missed()
sys.meta_path.append(MISSED)


class Kernel:
    """The names of one page, and which of them could not be defined here."""

    def __init__(self, load_module) -> None:
        self.load_module = load_module
        sys.modules["IPython.display"] = display_module()
        self.restart()

    def restart(self) -> None:
        """Forget every cell that has run."""
        sys.modules["__main__"] = ModuleType("__main__")  # dataclasses look their module up
        self.names = vars(sys.modules["__main__"])
        self.lacking: dict[str, str] = {}
        self.ran: list[str | None] = []  # None for a cell that broke off

    async def evaluate(self, statement: ast.stmt, names: dict) -> object:
        """Run one statement, fetching the wheels that it turns out to import."""
        source, flags = ast.unparse(statement), __future__.annotations.compiler_flag
        while True:
            MISSED.clear()
            try:
                value = eval_code(source, names, flags=flags)
            except Exception as error:
                needed = missing_module(error)
                if needed and await self.load_module(needed):
                    continue
                if MISSED and isinstance(error, causalmetrics.LimitError | OSError):
                    needed = MISSED[0]
                used = used_names(statement)
                used += [error.name] if isinstance(error, NameError) else []
                needed = needed or next(filter(None, map(self.lacking.get, used)), None)
                if needed is None:
                    raise
                for name in bound_names(statement):
                    names.pop(name, None)  # an older value would give a wrong result
                    self.lacking[name] = needed
                raise UnavailableError(needed) from error
            for name in bound_names(statement):
                self.lacking.pop(name, None)
            return value

    async def catch_up(self, earlier: list[str]) -> None:
        """Leave the names as the cells above leave them, but for what the browser lacks."""
        if self.ran != earlier[: len(self.ran)]:
            self.restart()
        for place, source in list(enumerate(earlier))[len(self.ran) :]:
            self.ran.append(None)
            try:
                for statement in ast.parse(source, "<cell>").body:
                    with suppress(UnavailableError):
                        await self.evaluate(statement, self.names)
            except (Exception, SystemExit) as error:
                raise EarlierCellError(place, described(error)) from error
            self.ran[-1] = source

    async def run_cells(self, cells: list[str]) -> object:
        """The value of the last cell."""
        *earlier, source = cells
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            await self.catch_up(earlier)
        self.ran.append(None)
        value = None
        for statement in ast.parse(source, "<cell>").body:
            value = await self.evaluate(statement, self.names)
        self.ran[-1] = source
        return None if source.rstrip().endswith(";") else value

    async def run_session(self, module: str, session: str, stored: str) -> None:
        """Print what a docstring's example gives, among its module's names and the public ones."""
        statements = ast.parse(session_code(session, stored), "<cell>").body
        used = {name for statement in statements for name in used_names(statement)}
        imports = [f"from causalmetrics import {n}" for n in causalmetrics.__all__ if n in used]
        names: dict = {}
        await self.evaluate(ast.parse(f"import {module} as module").body[0], names)
        names = dict(vars(names["module"]))
        for statement in ast.parse("\n".join(imports)).body + statements:
            try:
                sys.displayhook(await self.evaluate(statement, names))
            except Exception as error:
                if f"{type(error).__name__}:" not in stored:  # the example may show this error
                    raise
                print(described(error))

    async def run(self, request: str) -> str:
        """Run a JSON request, with `cells` or the arguments of `run_session`. Outputs are JSON."""
        asked, printed, outputs = json.loads(request), io.StringIO(), []
        try:
            with redirect_stdout(printed), redirect_stderr(printed):
                if "session" in asked:
                    await self.run_session(**asked)
                elif (value := await self.run_cells(asked["cells"])) is not None:
                    outputs.append(shown(value))
        except UnavailableError as error:
            outputs.append({"kind": "unavailable", "text": str(error)})
        except EarlierCellError as error:
            place, text = error.args
            outputs.append({"kind": "error", "text": text, "earlier": place})
        except (Exception, SystemExit) as error:
            outputs.append({"kind": "error", "text": described(error)})
        if printed.getvalue():
            outputs.insert(0, {"kind": "text", "text": printed.getvalue().rstrip()})
        return json.dumps(outputs)
