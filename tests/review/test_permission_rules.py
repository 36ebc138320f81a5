import pytest

from sprag.review.permission_rules import is_broad, parse_rule, rules_including

BROAD = """Bash|Bash(*)|Bash(:*)|Bash(* --help)|Bash(sudo apt install:*)
    Bash(python3:*)|Bash(python*)
    Bash(python -c *)|Bash(/bin/sh:*)|Bash(rm -rf:*)|Bash(rm -rf /*)|Bash(curl https://*)|Bash(git:*)
    Bash(npx:*)|Bash(uv run:*)|Bash(timeout 30 bash:*)|Bash(docker run *)|Bash(/usr/bin/*)
    PowerShell|Edit|Write(*)|Edit(**)|Edit(/**)|Edit(./**/*)|Read|Read(//**)|Read(~/**)|Read(../**)
    Read(~/.ssh/**)|Read(.env)|Edit(.claude/**)|Edit(~/.bashrc)|WebFetch|WebFetch(domain:*)
    WebFetch(domain:*.com)|*|mcp__*|mcp__github|mcp__github__*|Read(//c/**)|Edit(//C/Users/me/**)"""
NARROW = """Bash(npm test)|Bash(npm test:*)|Bash(npm run *)|Bash(npm run build:*)|Bash(ls:*)
    Bash(git status:*)|Bash(git commit -m *)|Bash(python -m pytest:*)|Bash(python3 tool.py:*)
    Bash(uv run pytest:*)|Bash(go test:*)|Bash(node --version:*)|Bash(rm -rf build/*)|Bash(rm a)
    Bash(./scripts/test.sh:*)|Bash(curl -s localhost:3000/*)|Bash(command -v:*)|Bash(A=* make)
    Edit(src/**)|Edit(**/*.md)|Read(./**)|Read(//tmp/**)|Read(~/notes/**)|Read(.env.example)
    WebFetch(domain:docs.python.org)|WebFetch(domain:*.github.com)|WebSearch|Skill(commit)
    mcp__github__get_issue|mcp__github__get_*|Bash(git -C * status *)|Bash(|()|Read(//c/src/**)"""


def listed(text):
    return [rule for line in text.splitlines() for rule in line.strip().split("|")]


@pytest.mark.parametrize("rule", listed(BROAD))
def test_broad(rule):
    assert is_broad(parse_rule(rule))


@pytest.mark.parametrize("rule", listed(NARROW))
def test_narrow(rule):
    assert not is_broad(parse_rule(rule))


@pytest.mark.parametrize(
    ("wide", "narrow", "is_included"),
    [
        ("/**", "/src/a", True),
        ("//**", "//etc/shadow", True),
        ("../**", "../a", True),
        ("/**", "//etc/shadow", False),
        ("/**", "//**", False),
        ("../**", "../../**", False),
        ("src/**", "src/../**", False),
    ],
)
def test_a_folder_includes_only_what_lies_in_it(wide, narrow, is_included):
    including = set(rules_including(parse_rule(f"Read({narrow})")))
    assert (parse_rule(f"Read({wide})") in including) is is_included
