"""Takes out of a catalogue of mistakes every entry that is nearly a solution."""

import ast
import re
from difflib import SequenceMatcher

#: Code goes if it repeats this share of a solution's tokens, or is an entry and this much a repeat.
NEAR_COPY = 0.6
# Shorter runs, such as a bracket and a comma, match by chance.
_SHORTEST_RUN = 3
_SHORTEST_COPY = 15


def redacted(catalogue: str, solutions: list[str]) -> str:
    """The catalogue without near-copies, and without whatever needs one of them."""
    lines, statements = catalogue.split("\n"), ast.parse(catalogue).body
    answers = [
        _tokens(node)
        for text in solutions
        for node in ast.parse(text).body
        if isinstance(node, ast.FunctionDef)
    ]
    dropped = [node for node in statements if any(_is_near_copy(node, a) for a in answers)]
    while needy := [n for n in statements if n not in dropped and _uses(n) & _defined_by(dropped)]:
        dropped += needy
    for node in sorted(dropped, key=lambda node: -node.lineno):
        first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
        del lines[first - 1 : node.end_lineno]
    return re.sub(r"\n{4,}", "\n\n\n", "\n".join(lines)).rstrip() + "\n"


def _tokens(node: ast.stmt) -> list[str]:
    """The code alone: no signature, decorator or docstring."""
    body = (
        node.body[bool(ast.get_docstring(node)) :] if isinstance(node, ast.FunctionDef) else [node]
    )
    return re.findall(r"\w+|\S", "\n".join(map(ast.unparse, body)))


def _is_near_copy(node: ast.stmt, answer: list[str]) -> bool:
    tokens = _tokens(node)
    runs = SequenceMatcher(None, answer, tokens, autojunk=False).get_matching_blocks()
    shared = sum(run.size for run in runs if run.size >= _SHORTEST_RUN)
    is_entry = isinstance(node, ast.Expr) or bool(getattr(node, "decorator_list", None))
    mostly_copied = is_entry and shared >= max(NEAR_COPY * len(tokens), _SHORTEST_COPY)
    return mostly_copied or shared >= NEAR_COPY * len(answer)


def _uses(node: ast.stmt) -> set[str]:
    return {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}


def _defined_by(nodes: list[ast.stmt]) -> set[str]:
    functions = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    targets = [t for node in nodes if isinstance(node, ast.Assign) for t in node.targets]
    return functions | {
        n.id for target in targets for n in ast.walk(target) if isinstance(n, ast.Name)
    }
