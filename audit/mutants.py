"""Has mutmut change each solution in one small way at a time, and sees whether it still passes."""

import ast
import tomllib
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from difflib import ndiff
from pathlib import Path

from mutmut.mutation.file_mutation import create_mutations

from audit.tally import Tally
from audit.verdict import passes
from mlkata.bridge.remote import RemoteCode
from mlkata.course import Course, Exercise
from mlkata.judge import suite
from mlkata.reference import reference_sources

SURVIVORS = Path(__file__).parent / "survivors"


def mutants(course: Course, exercise: Exercise, seeds: range) -> Tally:
    """Each survivor needs a line in survivors/<slug>.toml that says why it is still right."""
    listing = SURVIVORS / f"{exercise.slug}.toml"
    reasons = tomllib.loads(listing.read_text("utf-8")) if listing.exists() else {}
    functions, load = suite.functions(course, exercise), reference_sources(course, exercise)
    tally, survivors = Tally(), set()
    for function, name, text in _mutated(load.sources[exercise.slug].text):
        mutant = deepcopy(load)
        mutant.sources[exercise.slug].text = text
        with RemoteCode(mutant) as code:
            survives = passes(code, sorted(functions, key=lambda f: f.name != function), seeds[0])
        tally.count("mutants")
        if not survives:
            tally.count("mutants caught")
            continue
        survivors.add(name)
        tally.expect(bool(reasons.get(name)), "mutants listed as equivalent", f"survives: {name}")
    tally.problems += [
        f"listed, but does not survive: {name}" for name in reasons.keys() - survivors
    ]
    return tally


def _mutated(source: str) -> Iterator[tuple[str, str, str]]:
    """The function that was changed, a name made of the changed lines, and the new text."""
    module, mutations, *_ = create_mutations("solution.py", source)
    original, seen = _normal(source), Counter[str]()
    for mutation in mutations:
        if owner := mutation.contained_by_top_level_function:
            text = module.code_for_node(
                module.deep_replace(mutation.original_node, mutation.mutated_node)
            )
            if changes := list(ndiff(original, _normal(text))):
                new = " ".join(line[2:] for line in changes if line.startswith("+ "))
                old = " ".join(line[2:] for line in changes if line.startswith("- "))
                name = f"{owner.name.value}: {new or f'without {old}'}"
                seen[name] += 1
                yield owner.name.value, name + f" #{seen[name]}" * (seen[name] > 1), text


def _normal(source: str) -> list[str]:
    """One statement to a line, so that a name survives reformatting."""
    try:
        source = ast.unparse(ast.parse(source))
    except SyntaxError:
        return []
    return [line.strip() for line in source.splitlines()]
