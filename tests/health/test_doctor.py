from packs import long_rules, write_pack


def test_rules_that_come_in_parts_are_no_fault(sprag):
    write_pack("plain", long_rules(25))
    sprag("plain", "on")
    assert len(sprag("plain", "--json").json["units"]) > 2
    assert sprag("doctor").code == 0


def test_a_rule_that_misses_its_own_example_is_a_fault(sprag):
    rule = '[rules.r]\nsummary = "S"\nadvice = "A"\nflags = ["We utilise it."]\n'
    (write_pack("plain") / "lint.toml").write_text(f'{rule}[[rules.r.checks]]\nfind = "utilize"')
    sprag("plain", "on")
    ran = sprag("doctor")
    assert ran.code == 1 and "its own example" in ran.out


def test_hooks_that_cannot_find_sprag_get_the_file_and_the_remedy(sprag, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    sprag("cohesion", "on", "--scope", "project")
    ran = sprag("doctor")
    assert ran.code == 1 and ran.out.count("Add its folder to PATH") == 1
    assert "Such hooks are in ~/project/.claude/settings.json" in ran.out.replace("\\", "/")
