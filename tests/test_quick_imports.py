"""The short cut gives the modules that Python would give, and never an old one."""

import os
import py_compile
import shutil
import sys
from importlib.util import cache_from_source

import pytest
from running import spawn

from sprag import quick_imports

REPORT = """import sys
VALUE = {!r}
IS_QUICK = sys._getframe(1).f_code.co_filename.endswith("quick_imports.py")
"""
SHOW = "from made.inner import part; print(part.VALUE, part.IS_QUICK)"


@pytest.fixture
def part(project):
    """A compiled module in a package of its own, which has a copy of the short cut."""
    (project / "made" / "inner").mkdir(parents=True)
    shutil.copy(quick_imports.__file__, project / "made")
    for folder in ("made", "made/inner"):
        write(project / folder / "__init__.py", "")
    return write(project / "made" / "inner" / "part.py", REPORT.format("old"))


def write(path, text, **options):
    path.write_text(text)
    options.setdefault("invalidation_mode", py_compile.PycInvalidationMode.TIMESTAMP)
    py_compile.compile(path, doraise=True, **options)
    return path


def run(code, *flags, before=""):
    script = f"{before}\nfrom made import quick_imports; quick_imports.install()\n{code}"
    ran = spawn([sys.executable, "-E", *flags, "-c", script])
    return ran.out.strip() or ran.err.strip().splitlines()[-1]


def test_a_compiled_module_takes_the_short_cut(part):
    assert run(SHOW) == "old True"


def test_modules_look_as_python_makes_them(part):
    code = (
        "import made.inner.part, importlib.resources as resources\n"
        "for m in made.inner, made.inner.part:\n"
        "    s = m.__spec__\n"
        "    print(m.__name__, m.__file__, m.__package__, getattr(m, '__path__', None), s.origin,\n"
        "          s.has_location, s.submodule_search_locations, type(m.__loader__))\n"
        "print(resources.files('made.inner').joinpath('part.py').is_file())"
    )
    assert run(code) == spawn([sys.executable, "-E", "-c", code]).out.strip()


@pytest.mark.parametrize("change", ["size", "time"])
def test_an_edit_is_seen_and_compiled_by_python(part, change):
    then = part.stat().st_mtime
    value = "longer" if change == "size" else "new"
    part.write_text(REPORT.format(value))
    os.utime(part, (then, then if change == "size" else then - 5))
    assert (run(SHOW), run(SHOW)) == (f"{value} False", f"{value} True")


def test_a_deleted_source_is_not_run_from_its_compiled_file(part):
    part.unlink()
    assert run(SHOW).startswith("ImportError")


def test_a_package_that_takes_the_place_of_a_module_wins(part):
    part.with_suffix("").mkdir()
    write(part.with_suffix("") / "__init__.py", REPORT.format("package"))
    assert run(SHOW) == "package True"


@pytest.mark.parametrize("damage", ["missing", "empty", "of another Python", "by hash", "large"])
def test_any_other_compiled_file_is_left_to_python(part, damage):
    compiled = part.parent / cache_from_source(part.name)
    if damage == "missing":
        compiled.unlink()
    elif damage == "by hash":
        write(part, part.read_text(), invalidation_mode=py_compile.PycInvalidationMode.CHECKED_HASH)
    elif damage == "large":
        write(part, f"{part.read_text()}LONG = {'x' * 200_000!r}")
    else:
        compiled.write_bytes(b"" if damage == "empty" else b"\0" + compiled.read_bytes()[1:])
    assert run(SHOW) == "old False"


def test_other_places_for_compiled_files_are_respected(part, home):
    assert run(SHOW, "-O") == run(SHOW, "-X", f"pycache_prefix={home}") == "old False"


def test_a_python_without_the_private_parts_imports_as_usual(part):
    assert run(SHOW, before="import _imp, sys; sys.modules['_imp'] = sys") == "old False"


def test_nothing_takes_the_short_cut_while_a_thread_runs(part):
    start = "import threading as t; t.Thread(target=t.Event().wait, daemon=True).start()"
    assert run(SHOW, before=start) == "old False"


def test_a_module_that_fails_is_not_left_half_loaded(part):
    write(part, "raise KeyError")
    code = "import sys\ntry: import made.inner.part\nexcept KeyError: print(*sys.modules)"
    assert {"made.inner", "made.inner.part"} & set(run(code).split()) == {"made.inner"}


def test_a_package_may_import_its_own_module(part):
    write(part.with_name("__init__.py"), "from . import part; FIRST = part")
    assert run("import made.inner.part; print(made.inner.FIRST is made.inner.part)") == "True"
