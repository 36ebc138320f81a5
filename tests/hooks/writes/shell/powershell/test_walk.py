"""Each command is run by a real PowerShell, and the files that changed are the expected answer."""

import base64
import json
import os
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sprag.clients.events import BASH, POWERSHELL
from sprag.core import plan_file
from sprag.hooks.writes.shell.programs import APPENDED, EDITED, REPLACED
from sprag.hooks.writes.shell.read_only import may_write
from sprag.hooks.writes.shell.written_files import written_files

OLD_FILES = ["a.md", "b.md", "d/a.md", "d/b.md", "d/e/a.md", "a b.md", "문서.md", "[id]/a.md"]
LONG_AGO = 1_000_000


def table(text):
    """A command to a line, with ⏎ for a line end in it."""
    return [line.replace("⏎", "\n") for line in text.strip().split("\n")]


REPLACING = table(r"""
Set-Content -Path a.md -Value '글'
set-content 문서.md 글입니다
SC a.md 글; Microsoft.PowerShell.Management\Set-Content b.md 글
Set-Content -Value b.md a.md
Set-Content -Enc utf8 -NoNewline -Force a.md -Val b.md -EA Stop
Set-Content -Path:a.md -Value:b.md; Set-Content -Path: "b.md" 글
Set-Content –Path ‘a b.md’ –Value “글 > b.md”
Set-Content a.md,b.md 글; Set-Content 'd/a.md' ,⏎ "d/b.md" 글
Set-Content @('a.md'; 'b.md') 글
Set-Content d/*.md 글
Set-Content '[ab].md' 글
Set-Content -LiteralPath [id]/a.md 글
Set-Content -LiteralPath '[ab].md' b.md
Set-Content -LP 'it''s.md' "a""b > a.md"
Set-Content a` b.md 글; Set-Content d/"a".md 글
Set-Content `⏎  -Path a.md `⏎  -Value 글
Set-Content 1.md 글; Set-Content 2024-01-01.md 글; Set-Content 01_a.md 글
Set-Content a.md 글 -WhatIf; Set-Content b.md 글 -WhatIf:$false
'글' > a.md
'글'>a.md
echo 글 >a.md; echo 글>b.md
Write-Output 글 2>&1 1> .\d\a.md
Write-Error 글 2> a.md; Write-Warning 글 3> b.md; echo 글 *> d/a.md
'글' > $null; Get-Date 2>$null > a.md
"글" | Out-File a.md utf8; '글' | Out-File -Encoding utf8 -FilePath b.md -Append:$false
Out-File -InputObject b.md -File a.md
'글' |⏎  Out-File a.md⏎'글'⏎  # why⏎  | Out-File b.md
'글' | Tee-Object a.md | Tee-Object -Variable b.md | Tee-Object -FilePath d/a.md | Out-Null
[pscustomobject]@{a='글'} | Export-Csv -NoTypeInformation a.md
@'⏎it's "글" > b.md $(sc b.md x)⏎'@ | Set-Content a.md
@"⏎# 글 "a" `$(sc b.md x) $x # 'b⏎```sh⏎a $ b⏎"@ > a.md
@'⏎'@ > a.md; @"⏎"@ > b.md
$text = @'⏎글⏎ '@ > b.md⏎'@⏎Set-Content a.md $text
Set-Content a.md @'⏎글⏎'@ -Encoding utf8; Set-Content -Value @"⏎글⏎"@ -Path b.md
"값 $(Set-Content a.md "(글)")" > b.md
# it's⏎'글' > a.md # > b.md⏎<# '글' > b.md⏎#> 'a#b' > d/a#b.md
$d = 'd'; $N = "a"; '글' > $D\$n.md; '글' | Out-File "${d}/e/$n.md"
$파일 = 'a.md'; [string]$script:f = 'b.md'; $null = Set-Content $파일, $f 글
$f = 'd' + '/' + "a.md"; $f += '.md'; '글' > $f
'글' > ~/a.md; '글' > "~\b.md"; '글' > $HOME/c.md; '글' > "$env:HOME\d.md"
$env:NOTE = 'a.md'; '글' > $env:NOTE
$root = $PWD; cd d; '글' > $root/a.md; '글' > "$($PWD.Path)\b.md"; '글' > "$(pwd)/a.md"
'글' > (Join-Path d a.md); Set-Content (Join-Path -ChildPath b.md -Path (Get-Location)) 글
$f = Join-Path $PWD 'd' 'e' 'a.md'; Set-Content $f 글; '글' > "$(Split-Path $f)/b.md"
$p = @{ Path = 'a.md'⏎ Value = 'b.md'; Force = $true }; Set-Content @p
Set-Location d; '글' > a.md; sl -Path e; '글' > ..\b.md
chdir d\e; cd..; '글' > a.md; cd ..; '글' > b.md
cd d && '글' > a.md || echo no
cd d; '글' > a.md; cd -; '글' > b.md
Push-Location d; '글' > a.md; Pop-Location; '글' > b.md
Set-Location -LiteralPath '[id]'; '글' | Out-File -LiteralPath a.md
cd ~; '글' > a.md
cd ('D'.ToLower()); '글' > e/a.md
pushd d; try { '글' > a.md; throw 'no' } catch [Exception] { } finally { popd }
if (-not (Test-Path x)) { mkdir x | Out-Null } '글' > x/a.md
if ($true) { } Set-Content a.md 글
$f = if ($true) { 'a.md' } else { 'b.md' }; '글' > $f
$f = $true ? 'a.md' : 'b.md'; $g ??= 'd/a.md'; Set-Content $f, $g 글
foreach ($n in 'a', 'b') { '글' > "d/$n.md" }
'a', 'b' | ForEach-Object { '글' > "$_.md" }; 'a' | % { "d/$_.md" } | foreach { sc $_ 글 }
$all = [ordered]@{ 'a.md' = '글'; 'd/a.md' = '글' }; foreach ($f in $all.Keys) { sc $f $all[$f] }
@{ 'a.md' = '글' }.GetEnumerator() | % { Set-Content $_.Key $_.Value }
foreach ($f in @(⏎ @{ Path = 'a.md' },⏎ @{ Path = 'b.md' }⏎)) { sc $f.Path 글 }
for ($i = 0; $i -lt 1; $i++) { '글' > a.md }; do { '글' > b.md } while ($false)
& { '글' > a.md }; . { '글' > b.md }; & 'Set-Content' d/a.md 글
function Save-Note($Path, $Text) { Set-Content $Path $Text }; Save-Note a.md 글
function w {⏎ param([Parameter(Mandatory)][string]$t, $p = 'b.md') sc $p $t }⏎w 글; w -p a.md 글
function w($n) { if ($n) { w }; '글' > a.md }; w 1
Invoke-Expression "'글' > a.md"
New-Item -ItemType File -Force -Path a.md -Value 글 | Out-Null; '글' | ni d -Name c.md -Force
$f = New-Item n/a.md -Force; Set-Content $f.FullName 글
[IO.File]::WriteAllText("$PWD/a.md", '글', [Text.UTF8Encoding]::new($false))
[System.IO.File]::WriteAllLines(⏎  'a.md',⏎  [string[]]@('글'),⏎  (New-Object Text.UTF8Encoding)⏎)
cd d; [io.file]::writealltext('a.md', '글'); '글' > b.md
[void][IO.File]::WriteAllText([IO.Path]::Combine($PWD, 'd', 'a.md'), '글')
[IO.File]::WriteAllText((Resolve-Path a.md).Path, '글')
echo --format=%H -- - --a=b 1kb [x] a@b.c > a.md
$l = [Collections.Generic.List[string]]::new(); $l.Add('글'); $l -join "`n" > a.md
1..2 | ? { $_ % 2 -eq 0 } | select -First 1 | % { '{0}' -f $_ } > a.md
'글' > a.md; throw 'no'; '글' > b.md
$f, $g = 'a.md', 'b.md'; '글' > $f; '글' > $g
$all = @(); $all += 'a.md'; $all += 'b.md'; $all += 'd/a.md'; Set-Content $all 글
'글' > ('{1}/{0}.md' -f 'a', 'd'); '글' > 'a.txt'.Replace('.txt', '.md')
using namespace System.IO⏎[File]::WriteAllText([Path]::Combine($PWD, 'a.md'), '글')
cd d; '글' > $ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath('a.md')
$h = @{}; $n = 'k'; $h.'가' = 1; $h.$n = ${h}?.Count; $f = 'a.md'; '글' > $f
$n = (1..3).Where{ $_ -gt 1 }.Count % 2; (1).ForEach{ '글' > a.md }
:outer foreach ($f in 'a.md') { '글' > $f; break outer }
[ValidateSet('a]', 'b')][string]$v = 'b'; '글' > a.md
echo --% it's⏎'글' > a.md
""")
APPENDING = table(r"""
'글' >> a.md; echo 글 *>>b.md
Add-Content a.md 글; '글' | ac -Path b.md
'글' | Out-File -Append a.md; '글' | Out-File b.md -a -Enc utf8
'글' | Tee-Object -Append -FilePath a.md
[IO.File]::AppendAllText('a.md', '글')
""")
EDITING = table(r"""
(Get-Content a.md) -replace 'old', '글' | Set-Content a.md
(gc a.md -Raw).Replace('old', '글').⏎  Replace('a', 'b') > a.md
$c = Get-Content a.md; $c += '글'; $c | Out-File b.md
$t = [IO.File]::ReadAllText('a.md'); [IO.File]::WriteAllText('a.md', $t + '글')
Get-ChildItem d -Filter *.md | % { (gc $_) -replace 'old', '글' | sc $_.FullName }
foreach ($f in gci d -Recurse -Include a.md | ? Length) { sc -LiteralPath $f.FullName 글 }
gci d/*.md | Set-Content -Value 글
$w = [IO.StreamWriter]::new("$PWD/a.md", $true); $w.Write('글'); $w.Close()
$w = New-Object System.IO.StreamWriter('a.md'); $w.Write('글'); $w.Close()
if (Test-Path a.md) { '글' > a.md }⏎elseif (1) { '글' > b.md }⏎else { '글' > d/a.md }
switch -Regex ('x') { y { } x { '글' > a.md; break } default { '글' > b.md } }
try { throw 'no' } catch [Exception] { '글' > b.md }
'글' | Out-File c.md -NoClobber; '글' | ni d -Name c.md
'글' > "d/$(Get-Date -Format yyyy)-회의.md"; '글' > "$(Get-Random).md"
1..2 | % { '글' > "d/ch$_.md" }
for ($i = 1; $i -le 2; $i++) { '글' > ('d/{0:D2}.md' -f $i); '글' > "n$i.md" }
$x = [xml]'<a>글</a>'; $x.Save("$PWD/a.md")
'글' > x.tmp; Move-Item x.tmp -Destination d\a.md -Force
""")
ENCODED = base64.b64encode("'글' > b.md".encode("utf-16-le")).decode()
WITH_UNIX_PROGRAMS = {
    "cd d; bash -c 'cd e; echo 글 > a.md'; '글' > b.md": REPLACED,
    "'echo 글 >> a.md' | sh": APPENDED,
    "perl -pi -e s/old/글/ a.md": EDITED,
}
WRITES = {
    **dict.fromkeys(REPLACING, REPLACED),
    **dict.fromkeys(APPENDING, APPENDED),
    **dict.fromkeys(EDITING, EDITED),
    **(WITH_UNIX_PROGRAMS if os.name == "posix" else {}),
}
# One process for all, since it takes a second to start. The aliases are Windows PowerShell's.
RUN_ALL = """
Set-Alias sc Set-Content; Set-Alias ac Add-Content
foreach ($case in Get-Content -Raw -Encoding utf8 $args[0] | ConvertFrom-Json) {
    $env:HOME = (Get-PSProvider FileSystem).Home = $case.home
    Set-Variable HOME $case.home -Force
    Set-Location ([Environment]::CurrentDirectory = Join-Path $case.home project)
    try { & ([scriptblock]::Create($case.command)) *> $null } catch { }
    [IO.File]::WriteAllText((Join-Path $case.home ended), $PWD.Path)
}
"""


def add_old_files(project):
    for name in OLD_FILES:
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text("old\n")
        os.utime(project / name, (LONG_AGO, LONG_AGO))


def changed(home):
    return [str(path) for path in home.rglob("*.md") if path.stat().st_mtime > LONG_AGO]


def found(command, ended_in, project, since=LONG_AGO + 1, shell=POWERSHELL):
    files = written_files(
        command, ended_in=str(ended_in), project=str(project), since=since, shell=shell
    )
    return {path: way for path, way in files.items() if path.endswith(".md")}


def named(command, project, shell=POWERSHELL):
    """Without the help of modification times."""
    add_old_files(project)
    files = found(command, project, project, since=0, shell=shell)
    return {os.path.relpath(path, project).replace(os.sep, "/"): way for path, way in files.items()}


def test_finds_exactly_the_files_that_powershell_wrote(pwsh, tmp_path, monkeypatch):
    homes = {command: tmp_path / str(number) for number, command in enumerate(WRITES)}
    for home in homes.values():
        add_old_files(home / "project")
    cases = [{"command": command, "home": str(home)} for command, home in homes.items()]
    (tmp_path / "cases.json").write_text(json.dumps(cases))
    (tmp_path / "run.ps1").write_text(RUN_ALL)
    subprocess.run([pwsh, "-NoProfile", "-File", "run.ps1", "cases.json"], cwd=tmp_path, check=True)
    wrong = {}
    for command, home in homes.items():
        monkeypatch.setenv("HOME", str(home))
        monkeypatch.setenv("USERPROFILE", str(home))
        expected = dict.fromkeys(changed(home), WRITES[command])
        got = found(command, (home / "ended").read_text("utf-8"), home / "project")
        if not expected or got != expected:
            wrong[command] = {"written": expected, "found": got}
    assert not wrong, json.dumps(wrong, indent=1, ensure_ascii=False)


def test_the_cheap_test_lets_every_write_through():
    assert [command for command in WRITES if not may_write(command, POWERSHELL)] == []


@pytest.mark.parametrize(
    "command",
    table(r"""
'값 > a.md'; "값 `" > a.md"; “값 > a.md”
echo 글>a.md
echo Set-Content a.md 글
echo 글 # > a.md
<# ⏎'글' > a.md⏎#>
@'⏎Set-Content a.md 글⏎'@
@"⏎"Set-Content a.md 글⏎"@
git commit -m 'a -> b.md'
Set-Content x.txt a.md
Set-Content -Value a.md -Path x.txt
Set-Content a.md 글 -WhatIf
Set-Content a.md 글 -Stream note
Set-Content -LiteralPath '[ab].md' 글
Set-Content "$unset/a.md" 글; Set-Content "a.$(hostname)" 글
$f = 'a'; Set-Content $f.md 글
$f = 'a.md'; $f = Read-Host; '글' > $f
$f = 'a.md' -replace 'a', 'x'; '글' > $f
$f = 'a.md'; '글' > '$f'
'글' | Tee-Object -Variable a.md
New-Item a.md; New-Item b.md -ItemType SymbolicLink -Value a.md
function w { '글' > a.md }
[IO.File]::Exists('a.md'); [Other]::WriteAllText('a.md', '글')
pwsh b.md -c '1 > a.md'; pwsh -File b.md '1 > a.md'
"""),
)
def test_takes_nothing_else_for_a_target(command, project):
    assert named(command, project) == {}


@pytest.mark.parametrize(
    "command",
    [
        "pwsh -NoProfile -ExecutionPolicy Bypass -Command 'cd d; sc ../b.md 글'",
        "cd d; powershell.exe \"'글' | Out-File ..\\b.md\"",
        "pwsh -wd d -c Set-Content ../b.md 글",
        f"pwsh -enc {ENCODED}",
    ],
)
@pytest.mark.parametrize("shell", [BASH, POWERSHELL])
def test_follows_a_powershell_that_either_shell_starts(command, shell, project):
    assert may_write(command, shell)
    assert named(command, project, shell) == {"b.md": REPLACED}


def test_follows_a_script_on_standard_input(project):
    assert named("pwsh -c - <<'E'\nac a.md 글\nE", project, BASH) == {"a.md": APPENDED}
    assert named("@'\nopen('a.md', 'w').write('글')\n'@ | python -", project) == {"a.md": EDITED}


def test_line_ends_may_be_crlf(project):
    command = "@'\r\n글\r\n'@ |\r\n Set-Content `\r\n a.md\r\n'글' > b.md\r\n"
    assert named(command, project) == {"a.md": REPLACED, "b.md": REPLACED}


@pytest.mark.parametrize(
    "command",
    [
        "Get-ChildItem -Recurse | Where-Object Length -gt 1kb",
        "npm test 2>&1 | Select-Object -Last 5",
        "git status 2>$null; git fetch *> $NULL",
        "Get-Content a.md | Select-String 글; Write-Output 끝",
        "Set-Location d; python -m pytest",
        "New-Item -ItemType Directory -Force docs | Out-Null",
        "Select-String '=>' a.ts; Write-Host 'a -> b'",
    ],
)
def test_the_cheap_test_clears_commands_that_only_read(command):
    assert not may_write(command, POWERSHELL)


def test_a_command_that_only_reads_leaves_before_the_plan_is_read(hook, monkeypatch):
    loads = []
    monkeypatch.setattr(plan_file, "load", lambda *folders: loads.append(folders))
    hook("PostToolUse.PowerShell", tool_input={"command": "Get-ChildItem 2>$null"})
    assert not loads
    hook("PostToolUse.PowerShell")
    assert loads


PIECES = [
    *"><|&;()'\"`\\${}\n *[]#=~,.:-+@%?“1\0\1\ud800",
    *["@'\n", "\n'@", '@"\n', '\n"@', "$a", "$env:", "<#", "-Path", "a.md", "[IO.File]::", "a("],
    *["sc ", "cd ", "gci ", "cp ", "iex ", "bash -c ", "pwsh -c ", "function a ", "foreach "],
    *["switch ", "param", " in ", " -f ", "{0}", " -replace ", ".Replace(", "+=", "++", "--% "],
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_command_is_survived(project, command):
    may_write(command, POWERSHELL)
    assert all(os.path.isfile(path) for path in named(command, project))
