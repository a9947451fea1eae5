"""Runs a learner's files as modules, from the text that was sent and never from disk."""

import builtins
import sys
from functools import partial
from types import ModuleType
from typing import Any

from mlkata.child.messages import Source
from mlkata.child.rules import Refusal, import_library, refuse_input


class Blocked(BaseException):
    """The code needs an earlier exercise that is not ready."""


class Modules:
    def __init__(self, sources: dict[str, Source]) -> None:
        self.sources = sources
        self._loaded: dict[str, ModuleType] = {}

    def load(self, slug: str) -> ModuleType:
        if slug not in self._loaded:
            source = self.sources[slug]
            if source.refusal:
                raise Refusal(source.refusal)
            module = self._loaded[slug] = ModuleType(f"exercises.{source.part}.{slug}")
            overrides = {"__import__": partial(self._import, source), "input": refuse_input}
            vars(module).update(__file__=source.path, __builtins__=vars(builtins) | overrides)
            # dataclasses look a class's module up by name.
            sys.modules[module.__name__] = module
            try:
                exec(compile(source.text, source.path, "exec", dont_inherit=True), vars(module))
            except BaseException:
                del self._loaded[slug]
                raise
        return self._loaded[slug]

    def _import(
        self,
        source: Source,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Any = (),
        level: int = 0,
    ) -> Any:
        """Exercises are found by slug, so flat, nested, relative and absolute imports all work."""
        steps = name.split(".") if name else []
        parts = {other.part for other in self.sources.values()}
        if not level and steps[0] not in {"exercises", *parts, *self.sources}:
            return import_library(source, name, fromlist)
        if "solutions" in steps:
            return import_library(source, "solutions", fromlist)
        found: Any = _Folder(self)
        for step in steps if fromlist else steps[:1]:
            found = getattr(found, step)
        if fromlist and steps and steps[-1] in self.sources:
            earlier = self.sources[steps[-1]]
            for function in set(fromlist) & set(earlier.functions) - set(vars(found)):
                raise Blocked(f"It needs {function}, which {earlier.shown} does not define.")
        return found

    def earlier(self, slug: str) -> ModuleType:
        source = self.sources[slug]
        if source.missing:
            raise Blocked(f"It needs {slug}, but {source.shown} does not exist.")
        try:
            return self.load(slug)
        except (Exception, Refusal, SystemExit) as error:
            raise Blocked(f"It needs {slug}, but {source.shown} cannot be imported.") from error


class _Folder:
    """Stands for `exercises` and for each part in it."""

    def __init__(self, modules: Modules) -> None:
        self._modules = modules

    def __getattr__(self, name: str) -> Any:
        sources = self._modules.sources
        if name in sources:
            return self._modules.earlier(name)
        if name == "exercises" or any(source.part == name for source in sources.values()):
            return self
        if name.startswith("__"):
            raise AttributeError(name)
        raise Refusal(f"{name} is not one of the course's exercises, so it cannot be imported.")
