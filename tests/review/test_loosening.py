import pytest

from sprag.config.settings.facts import facts_of
from sprag.review.loosening import loosenings


def rules(**keys):
    return {"permissions": keys}


def found(old, new):
    return loosenings(facts_of(old), facts_of(new), is_shared=False)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (rules(deny=["WebFetch"]), rules(ask=["WebFetch"]), "deny rule WebFetch was removed"),
        (rules(ask=["Bash(git push:*)"]), {}, "ask rule Bash(git push:*) was removed"),
        (rules(deny=["Bash(rm *)"]), rules(deny=["Bash(rm -rf *)"]), "Bash(rm *) was removed"),
        (rules(deny=["Bash(rmdir *)"]), rules(deny=["Bash(rm *)"]), "Bash(rmdir *) was removed"),
        (rules(deny=["Read"]), {"permissions.deny": ["Read"]}, "Read was removed"),
        ({}, rules(allow=["Bash", 7]), "broad allow rule Bash was added"),
        ({}, rules(defaultMode="bypassPermissions"), "is now bypassPermissions"),
        (rules(defaultMode="plan"), rules(defaultMode="acceptEdits"), "is now acceptEdits"),
        ({}, rules(additionalDirectories=["/"]), "/ was added to permissions.additional"),
        (rules(disableBypassPermissionsMode="disable"), {}, 'no longer "disable"'),
        ({"disableAllHooks": False}, {"disableAllHooks": True}, "hooks do not run"),
        ({"sandbox": {"enabled": True}}, {"sandbox": {"enabled": False}}, "outside the sandbox"),
        ({"sandbox": {"filesystem": {"denyRead": ["~/.ssh"]}}}, {}, "~/.ssh was removed from"),
    ],
)
def test_what_loosens_is_said_once(old, new, said):
    (sentence,) = found(old, new)
    assert said in sentence


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (rules(allow=["Bash"]), rules(deny=["Bash"])),
        (rules(ask=["Edit"]), rules(deny=["Edit"])),
        (rules(deny=["Bash(rm:*)"]), rules(deny=["Bash(rm *)"])),
        (rules(deny=["Bash(rm -rf:*)", "Bash(rm)"]), rules(deny=["Bash(rm:*)"])),
        (rules(deny=["Read(keys/a.pem)"]), rules(deny=["Read(keys/**)"])),
        (rules(deny=["mcp__db__drop"]), rules(deny=["mcp__db"])),
        (rules(allow=["Bash(*)"]), rules(allow=["Bash", "Bash(python:*)"])),
        (rules(defaultMode="bypassPermissions"), rules(defaultMode="acceptEdits")),
        ({"disableAllHooks": True}, {}),
        ({}, {"permissions": 5, "enabledMcpjsonServers": ["db"]}),
    ],
)
def test_what_does_not_loosen(old, new):
    assert found(old, new) == []


@pytest.mark.parametrize("dead", ["Bash()", "Bash(rm *) ", " Bash(rm *)", "Bash(rm :*)"])
def test_a_rule_that_the_audit_finds_dead_takes_the_place_of_none(dead):
    assert found(rules(deny=["Bash(rm *)"]), rules(deny=[dead])) == [
        "The deny rule Bash(rm *) was removed"
    ]
    assert found(rules(deny=[dead], allow=[dead]), rules(deny=[dead], allow=[dead])) == []


def test_a_dead_allow_rule_that_is_mended_allows_more():
    assert found(rules(allow=["Bash()"]), rules(allow=["Bash"])) == [
        "The broad allow rule Bash was added"
    ]
