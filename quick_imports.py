"""Imports sprag's own modules with less work than Python's general import system.

A hook loads 15 to 80 small modules. Python spends longer on its locks and its search for each than
on running it. This reads the same `__pycache__` files, and makes Python's own test that they are
up to date. It stores nothing. Whenever anything is unusual, it leaves the module to Python.

The public way in, `sys.meta_path`, comes after half of that work, and left the prompt hook over its
target. So this takes the place of the private function that Python calls for a module that is not
loaded yet. A Python that has no such function, or does not call it, imports at its usual speed.
"""

import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType

_PREFIX = f"{__package__}."
_ENDING = f".{sys.implementation.cache_tag}.pyc"
_READ_FLAGS = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_HEADER_BYTES = 16
_MOST_BYTES = 100_000  # A longer file fails to load here, and goes to Python.


def install() -> None:
    """Only for a process of sprag's own."""
    if sys.pycache_prefix or sys.flags.optimize:
        return  # The compiled files have other names then.
    try:
        # Python has loaded these already. Their public names would import much more.
        import _frozen_importlib as system
        from _frozen_importlib_external import MAGIC_NUMBER, SourceFileLoader
        from _imp import _fix_co_filename  # type: ignore[attr-defined]

        usual_load, module_spec = system._find_and_load, system.ModuleSpec  # type: ignore[attr-defined]
    except (AttributeError, ImportError):
        return

    def load(name: str, *others: object) -> object:
        parent_name, _, stem = name.rpartition(".")
        if not name.startswith(_PREFIX) or _has_threads():
            return usual_load(name, *others)
        if parent_name not in sys.modules:
            __import__(parent_name)
        if name in sys.modules:  # Its package may have imported it just now.
            return usual_load(name, *others)
        try:
            parent = sys.modules[parent_name]
            source, compiled, folders = _locate(parent.__path__[0], stem)
            code = _current_code(source, compiled, MAGIC_NUMBER)
            _fix_co_filename(code, source)  # The folder may have been moved.
        except Exception:
            return usual_load(name, *others)
        spec = module_spec(name, SourceFileLoader(name, source), origin=source)
        spec.submodule_search_locations, spec.has_location = folders, True
        module = type(sys)(name)
        vars(module).update(
            __spec__=spec, __loader__=spec.loader, __file__=source, __package__=spec.parent
        )
        if folders:
            module.__path__ = folders
        _run(code, module)
        setattr(parent, stem, module)
        return module

    system._find_and_load = load  # type: ignore[attr-defined]


def _has_threads() -> bool:
    """Those need Python's import locks."""
    threading = sys.modules.get("threading")
    return threading is not None and bool(threading.active_count() > 1)


def _locate(folder: str, stem: str) -> tuple[str, str, list[str] | None]:
    """The source, its compiled file, and a package's `__path__`. Python prefers a package too."""
    inner = f"{folder}{os.sep}{stem}"
    if is_package := os.access(f"{inner}{os.sep}__init__.py", os.F_OK):
        folder, stem = inner, "__init__"
    compiled = f"{folder}{os.sep}__pycache__{os.sep}{stem}{_ENDING}"
    return f"{folder}{os.sep}{stem}.py", compiled, [inner] if is_package else None


def _current_code(source: str, compiled: str, magic: bytes) -> "CodeType":
    """The header has Python's version, no flags, and the source's time and size (PEP 552)."""
    found = os.stat(source)
    stamp = (int(found.st_mtime) & 0xFFFFFFFF) << 32 | found.st_size << 64
    descriptor = os.open(compiled, _READ_FLAGS)
    try:
        raw = os.read(descriptor, _MOST_BYTES)
    finally:
        os.close(descriptor)
    if raw[:_HEADER_BYTES] != magic + stamp.to_bytes(12, "little"):
        raise ValueError(f"{compiled} is out of date")
    code: CodeType = marshal.loads(raw[_HEADER_BYTES:])
    return code


def _run(code: "CodeType", module: "ModuleType") -> None:
    name = module.__name__
    sys.modules[name] = module
    try:
        exec(code, vars(module))
    except BaseException:
        sys.modules.pop(name, None)
        raise
