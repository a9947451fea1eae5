"""Gives each check of one function its status."""

import warnings
from dataclasses import dataclass

from mlkata.bridge.code import Code
from mlkata.child.messages import Loaded
from mlkata.course import Exercise
from mlkata.errors import nearest
from mlkata.judge.diagnose import Diagnosis, depends_on_earlier_calls, diagnose, general
from mlkata.judge.explain import explain, explain_fault
from mlkata.judge.search import Counterexample, cases, first_failure, run_case, simplest
from mlkata.judge.shared_checks import all_checks
from mlkata.kit.calls import Attempt
from mlkata.kit.failure import Failure
from mlkata.kit.function import Check, Function
from mlkata.result import CheckResult, Paragraph, Status
from mlkata.text import printable


@dataclass
class Examiner:
    exercise: Exercise
    code: Code
    seed: int
    #: The learner's file, as messages show it.
    path: str
    loaded: Loaded
    #: The failure that was explained last, for a debugger.
    failure: Failure | None = None

    def examine(self, function: Function) -> list[CheckResult]:
        """Run the checks in order, and stop at the first that does not pass."""
        if unwritten := self.unwritten(function):
            return stopped(function, [], unwritten)
        attempt = Attempt(self.code, only=function.name)
        results: list[CheckResult] = []
        for check in all_checks(function):
            result = self.run(check, attempt)
            if result.status != "passed":
                return stopped(function, results, result)
            results.append(result)
        return results

    def unwritten(self, function: Function) -> CheckResult | None:
        result = outcome(all_checks(function)[0], "todo")
        result.path, result.line = self.path, self.loaded.lines.get(function.name)
        if function.name not in self.loaded.lines:
            others = self.loaded.lines.keys() - set(self.exercise.functions)
            guess = nearest(function.name, sorted(others))
            advice = f"Did you rename it to {guess[:80]}? " if guess else ""
            note = (
                f"{self.path} defines no function {function.name}. "
                f"{advice}The checks call it by that name."
            )
            result.explanation = [Paragraph("prose", printable(note))]
            return result
        return result if function.name in self.loaded.stubs else None

    def run(self, check: Check, attempt: Attempt) -> CheckResult:
        found = first_failure(check, attempt, self.seed)
        if not found:
            return outcome(check, "passed")
        result = outcome(check, self._status(found, attempt))
        result.path, result.line = self.path, self.loaded.lines.get(check.function.name)
        if result.status == "failed":
            self._explain(found, attempt, result)
        elif found.failure.fault:
            result.explanation = explain_fault(found.failure.fault)
        return result

    def _status(self, found: Counterexample, attempt: Attempt) -> Status:
        fault = found.failure.fault
        if fault and fault.kind == "blocked":
            return "blocked"
        if fault and fault.kind == "todo":
            # A function that gives up on only some inputs is wrong, not unwritten.
            first = all_checks(found.check.function)[0]
            if all(run_case(first, case, attempt) for case in cases(first, self.seed)):
                return "todo"
        return "failed"

    def _explain(self, found: Counterexample, attempt: Attempt, result: CheckResult) -> None:
        # Catalogued mistakes run in this process, and their warnings are not the learner's.
        with warnings.catch_warnings(action="ignore"):
            found, diagnosis = self._diagnosed(found, attempt)
        self.failure = found.failure
        result.explanation, result.pasteable = explain(found.failure, diagnosis)
        result.mistake = diagnosis.name if diagnosis else None
        result.read = (diagnosis and diagnosis.read) or found.check.read
        frames = found.failure.fault.frames if found.failure.fault else []
        result.line = next((f.line for f in reversed(frames) if f.path == self.path), result.line)

    def _diagnosed(
        self, found: Counterexample, attempt: Attempt
    ) -> tuple[Counterexample, Diagnosis | None]:
        if found.failure.lost:
            return found, None
        if depends_on_earlier_calls(found, attempt):
            return found, general("state_between_calls")
        found = simplest(found, attempt)
        is_refused = found.failure.fault and found.failure.fault.kind == "refused"
        return found, None if is_refused else diagnose(found, attempt, self.seed)


def outcome(check: Check, status: Status) -> CheckResult:
    return CheckResult(check.name, check.function.name, check.claim, check.edge, status)


def stopped(function: Function, passed: list[CheckResult], stop: CheckResult) -> list[CheckResult]:
    """Results for all of a function's checks, given those up to the one at which it stopped."""
    rest: Status = "not_run" if stop.status == "failed" else stop.status
    return [
        *passed,
        stop,
        *(outcome(check, rest) for check in all_checks(function)[len(passed) + 1 :]),
    ]
