"""In test code, `Path.read_text` and `Path.write_text` mean UTF-8 and LF on every system.

Python's UTF-8 mode would do the same for sprag, and hide its faults under a Windows code page. So
the defaults change only for callers under tests/.
"""

import os
import sys
from pathlib import Path

import pytest

_TESTS = str(Path(__file__).parent.parent) + os.sep
_read_text, _write_text = Path.read_text, Path.write_text


def _called_by_test():
    return sys._getframe(2).f_code.co_filename.startswith(_TESTS)


def _read(path, encoding=None, *arguments, **options):
    if _called_by_test():
        encoding = encoding or "utf-8"
    return _read_text(path, encoding, *arguments, **options)


def _write(path, data, encoding=None, errors=None, newline=None):
    if _called_by_test():
        encoding, newline = encoding or "utf-8", newline or "\n"
    return _write_text(path, data, encoding, errors, newline)


def pytest_configure(config):
    if sys.platform == "win32":
        patch = pytest.MonkeyPatch()
        patch.setattr(Path, "read_text", _read)
        patch.setattr(Path, "write_text", _write)
        config.add_cleanup(patch.undo)
