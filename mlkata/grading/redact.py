"""Takes out of a catalogue of mistakes every entry that is nearly a solution."""

import ast
import re
from difflib import SequenceMatcher

#: Code goes if it repeats this share of a solution's tokens, or is an entry and this much a repeat.
NEAR_COPY = 0.6
# Shorter runs, such as a bracket and a comma, match by chance.
_SHORTEST_RUN = 3
_SHORTEST_COPY = 15


class _Code:
    """A statement's tokens, without signature, decorator or docstring."""

    def __init__(self, node: ast.stmt) -> None:
        body, self.is_entry = [node], isinstance(node, ast.Expr)
        if isinstance(node, ast.FunctionDef):
            body, self.is_entry = (
                node.body[bool(ast.get_docstring(node)) :],
                bool(node.decorator_list),
            )
        self.tokens: list[str] = re.findall(r"\w+|\S", "\n".join(map(ast.unparse, body)))
        self._starts: dict[tuple[str, ...], list[int]] = {}
        for start in range(len(self.tokens) - _SHORTEST_RUN + 1):
            self._starts.setdefault(tuple(self.tokens[start : start + _SHORTEST_RUN]), []).append(
                start
            )

    def is_near_copy_of(self, answer: "_Code") -> bool:
        needed = NEAR_COPY * len(answer.tokens)
        if self.is_entry:
            needed = min(needed, max(NEAR_COPY * len(self.tokens), _SHORTEST_COPY))
        # Matching in order is slow, and can never find more than matching in any order.
        if min(self._covered_by(answer), answer._covered_by(self)) < needed:
            return False
        runs = SequenceMatcher(
            None, answer.tokens, self.tokens, autojunk=False
        ).get_matching_blocks()
        return sum(run.size for run in runs if run.size >= _SHORTEST_RUN) >= needed

    def _covered_by(self, other: "_Code") -> int:
        starts = [
            start
            for run in self._starts.keys() & other._starts.keys()
            for start in self._starts[run]
        ]
        return len({start + offset for start in starts for offset in range(_SHORTEST_RUN)})


class Redactor:
    def __init__(self, solutions: list[str]) -> None:
        nodes = [node for text in solutions for node in ast.parse(text).body]
        self._answers = [_Code(node) for node in nodes if isinstance(node, ast.FunctionDef)]

    def redacted(self, catalogue: str) -> str:
        """The catalogue without near-copies, and without whatever needs one of them."""
        lines, statements = catalogue.split("\n"), ast.parse(catalogue).body
        dropped = [
            node for node in statements if any(map(_Code(node).is_near_copy_of, self._answers))
        ]
        while needy := [
            n for n in statements if n not in dropped and _uses(n) & _defined_by(dropped)
        ]:
            dropped += needy
        for node in sorted(dropped, key=lambda node: -node.lineno):
            first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
            del lines[first - 1 : node.end_lineno]
        return re.sub(r"\n{4,}", "\n\n\n", "\n".join(lines)).rstrip() + "\n"


def _uses(node: ast.stmt) -> set[str]:
    return {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}


def _defined_by(nodes: list[ast.stmt]) -> set[str]:
    functions = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    targets = [t for node in nodes if isinstance(node, ast.Assign) for t in node.targets]
    return functions | {n.id for t in targets for n in ast.walk(t) if isinstance(n, ast.Name)}
