"""Runs a user's Python plugin from bytes, and reports its errors by the user's own file and line.

Nothing is read from disk or left in `sys.modules`, so a worker needs no files and never runs a stale copy.
"""

import builtins
import posixpath
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from types import ModuleType
from typing import Any

from pydantic import ValidationError

from songstage.engine.errors import UserError

Files = Mapping[str, bytes]  # contents by path in the project, such as `scenes/comet.py`
# Given an error and the name of the function that raised it, returns a clearer message if it has one.
Hint = Callable[[BaseException, str], str | None]

# A user's file never shadows these modules, so a scene may be called `wave` or `random`.
RESERVED_MODULES = sys.stdlib_module_names | {"songstage", "numpy", "manifold3d"}


class PluginError(UserError):
    """An error in a plugin. Its message begins with the plugin's file."""


def run_plugin(entry: str, files: Files) -> dict[str, Any]:
    """Runs the file `entry` and returns its globals. Each call runs it and the files it imports afresh."""
    with blaming(entry, files):
        return vars(_Importer(posixpath.dirname(entry), files).module(entry.removesuffix(".py")))


@contextmanager
def blaming(entry: str, files: Files, hint: Hint | None = None) -> Iterator[None]:
    """Re-raises any error as a one-line PluginError, located at the innermost call that is in `files`."""
    try:
        yield
    except (PluginError, MemoryError):
        raise
    except (Exception, SystemExit) as error:
        calls = traceback.extract_tb(error.__traceback__)
        cause = (hint and hint(error, calls[-1].name)) or _cause(error)
        places = [(call.filename, call.lineno) for call in calls]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno or 1))
        own = [f"{name}:{line}" for name, line in places if name in files]
        if isinstance(error, UserError) and not own:
            raise  # already worded for the user, and not caused by the plugin
        raise PluginError(f"{own[-1] if own else entry}: {' '.join(cause.split())}") from None


def definition_site(function: Any, entry: str, files: Files) -> str:
    """`FILE:LINE` where the plugin defines `function`, or `entry` if it is defined elsewhere."""
    code = getattr(function, "__code__", None)
    return f"{code.co_filename}:{code.co_firstlineno}" if code and code.co_filename in files else entry


def read(name: str) -> bytes:
    """The bytes of a file beside the calling plugin. It is tracked only if `name` is a literal there."""
    caller = sys._getframe(1)
    files = caller.f_builtins.get("__plugin_files__", {})
    path = posixpath.normpath(posixpath.join(posixpath.dirname(caller.f_code.co_filename), name))
    if path not in files:
        raise UserError(f"there is no file {path}, or its name is not written out in quotes")
    return files[path]


def module_path(name: str, level: int, importer: str, folder: str) -> str | None:
    """The path, less its suffix, that `import name` means in the file `importer`. None if it is reserved."""
    if not level and name.partition(".")[0] in RESERVED_MODULES:
        return None
    start = posixpath.join(importer, *[".."] * level) if level else folder
    return posixpath.normpath(posixpath.join(start, *name.split(".")))


def module_files(path: str) -> tuple[str, str]:
    return f"{path}.py", f"{path}/__init__.py"


class _Importer:
    """Resolves a plugin's imports in `files` first, and runs each of those modules once."""

    def __init__(self, folder: str, files: Files) -> None:
        self._folder, self._files = folder, files
        self._modules: dict[str, ModuleType] = {}

    def module(self, path: str) -> ModuleType:
        if path not in self._modules:
            # Dataclasses look their module up in `sys.modules`, so it borrows a name that is there.
            module = self._modules[path] = ModuleType(__name__)
            if name := next((name for name in module_files(path) if name in self._files), None):
                vars(module)["__builtins__"] = vars(builtins) | {
                    "__import__": partial(self._import, name),
                    "__plugin_files__": self._files,
                    "open": _refuse_to_open,
                    "print": partial(print, file=sys.stderr),  # stdout is for data
                }
                exec(compile(self._files[name], name, "exec"), vars(module))
        return self._modules[path]

    def _import(
        self, importer: str, name: str, _: Any, __: Any, members: Sequence[str] | None, level: int
    ) -> ModuleType:
        path = module_path(name, level, importer, self._folder)
        if path is None or not self._has(path):
            if level:
                raise UserError(f"there is no file {path}.py")
            return builtins.__import__(name, fromlist=members or ())
        parts = name.split(".") if name else []
        start = path.rsplit("/", len(parts))[0]
        module = self.module(start) if not parts else ModuleType(name)
        for part in parts:
            start += f"/{part}"
            setattr(module, part, self.module(start))
            module = self.module(start)
        for member in members or ():
            if not hasattr(module, member) and self._has(f"{path}/{member}"):
                setattr(module, member, self.module(f"{path}/{member}"))
        return module if members else self.module(f"{self._folder}/{parts[0]}")

    def _has(self, path: str) -> bool:
        """Whether `path` is a module or a folder of modules. A folder of textures shadows no library."""
        return any(
            name == f"{path}.py" or (name.startswith(f"{path}/") and name.endswith(".py"))
            for name in self._files
        )


def _refuse_to_open(*_: Any, **__: Any) -> None:
    raise UserError('a file that is opened is neither tracked nor sent to workers: use `read("NAME")`')


def _cause(error: BaseException) -> str:
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, ValidationError):
        fault = error.errors()[0]
        return f"{error.title} {'.'.join(map(str, fault['loc']))}: {fault['msg']}"
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
