"""Derives an exercise's stub from its solution, so that the contract is written once."""

import ast
import textwrap

from mlkata.course import Course, Exercise
from mlkata.errors import UsageError

_WIDTH = 100


def stub(course: Course, exercise: Exercise) -> str:
    """The solution with its public bodies, private helpers and their imports taken out."""
    if not course.has_solution(exercise):
        if not (path := course.root / exercise.file("stubs")).exists():
            raise UsageError(
                f"{course.root} has no {exercise.file('solutions').as_posix()}. "
                "An autograder has none, and serves only for grading."
            )
        return path.read_text("utf-8")
    text = (course.root / exercise.file("solutions")).read_text("utf-8")
    tree, lines = ast.parse(text), text.split("\n")

    def source(node: ast.stmt, last: ast.stmt | None = None) -> str:
        first = node.lineno - 1
        while lines[first - 1].startswith("#"):
            first -= 1
        return "\n".join(lines[first : (last or node).end_lineno])

    functions = [
        n for n in tree.body if isinstance(n, ast.FunctionDef) and not n.name.startswith("_")
    ]
    documented: list[ast.Module | ast.FunctionDef] = [tree, *functions]
    for node in documented:
        if not ast.get_docstring(node):
            name = getattr(node, "name", "the module")
            raise UsageError(
                f"In {exercise.file('solutions').as_posix()}, {name} needs a docstring."
            )
    bodies = [
        f"{source(node, node.body[0])}\n    raise NotImplementedError"
        if node.name in exercise.functions
        else source(node)
        for node in functions
    ]
    aliases = [source(node) for node in tree.body if _is_public_assignment(node)]
    kept = ast.parse("\n".join([*aliases, *bodies]))
    used = {"np"} | {node.id for node in ast.walk(kept) if isinstance(node, ast.Name)}
    imports = [line for node in tree.body if (line := _import_of(node, used))]
    standard = [line for line in imports if "numpy" not in line and "from ." not in line]
    head = [
        f'"""{ast.get_docstring(tree)}\n\n{_rules(exercise)}\n"""',
        "\n".join(standard),
        "\n".join(line for line in imports if line not in standard),
        "\n".join(aliases),
    ]
    return "\n\n\n".join(["\n\n".join(filter(None, head)), *bodies]) + "\n"


def _rules(exercise: Exercise) -> str:
    allowed = ", ".join(["NumPy", "the standard library", *exercise.allow])
    rules = f"You may use {allowed} and your earlier exercises."
    if exercise.ban:
        banned = ", ".join(name.replace("numpy.", "np.") for name in exercise.ban)
        rules += f" Not allowed, because they would do the exercise for you: {banned}."
    rules += " Leave the arguments unchanged."
    return f"{textwrap.fill(rules, _WIDTH)}\n\nRead {exercise.page.as_posix()} first."


def _is_public_assignment(node: ast.stmt) -> bool:
    targets = node.targets if isinstance(node, ast.Assign) else [getattr(node, "target", None)]
    return all(isinstance(target, ast.Name) and not target.id.startswith("_") for target in targets)


def _import_of(node: ast.stmt, used: set[str]) -> str | None:
    """An import statement, cut down to the names that the stub uses."""
    if not isinstance(node, ast.Import | ast.ImportFrom):
        return None
    node.names = [alias for alias in node.names if (alias.asname or alias.name) in used]
    return ast.unparse(node) if node.names else None
