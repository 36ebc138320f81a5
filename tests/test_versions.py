import json

from running import ROOT

from sprag import __version__


def test_the_plugin_has_the_packages_version():
    # Users of a marketplace get an update only when this string changes.
    manifest = json.loads((ROOT / "packaging/plugin/.claude-plugin/plugin.json").read_text("utf-8"))
    assert manifest["version"] == __version__
