"""Counts, and what went wrong."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)

    def count(self, name: str, happened: bool = True) -> None:
        self.counts[name] += happened

    def expect(self, holds: bool, name: str, problem: str) -> None:
        self.count(name, holds)
        if not holds:
            self.problems.append(problem)
