import tomllib

from running import ROOT, SOURCE_FOLDERS


def test_packaging_is_not_a_package():
    # It would hide PyPA's `packaging` from pytest and from build tools.
    assert not (ROOT / "packaging" / "__init__.py").exists()


def test_every_package_is_shipped():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    found = [init.parent for folder in SOURCE_FOLDERS for init in folder.rglob("__init__.py")]
    names = {".".join(("sprag", *folder.relative_to(ROOT).parts)) for folder in found}
    assert names | {"sprag"} == set(listed)
