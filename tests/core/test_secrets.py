import json
import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sprag.core import failures
from sprag.core.secrets import mask, mask_settings

# Put together here, so that secret scanners do not take this file for a leak.
FILLER = "a1B2" * 6


@pytest.mark.parametrize(
    "prefix",
    [
        *("sk-ant-api03-", "sk-", "sk_live_", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "glpat-"),
        *("github_pat_", "xoxb-", "xapp-", "hf_", "npm_", "pypi-", "ntn_", "AIza", "ya29."),
    ],
)
def test_tokens_are_masked(prefix):
    assert mask(f"run {prefix}{FILLER[:12]} now") == "run *** now"


@pytest.mark.parametrize(
    "template",
    [
        "curl -H 'Authorization: Bearer {}' x",
        'curl -H \\"X-Api-Key: {}\\"',
        "API_KEY={} run",
        "GH_PAT={} run",
        '{{"gh_pat": "{}"}}',
        "Authorization: Basic {}",
        "credentials={}",
        "client_secret: {}",
        "export DB_PASSWORD='{}'",
        "https://host/hook?token={}&a=1",
        "postgres://me:{}@host/db",
        "curl -u me:{} host",
        "tool --api-key {} go",
        '["--token", "{}"]',
        '{{"apiKey": "{}"}}',
        "https://hooks.slack.com/services/{}",
    ],
)
def test_passwords_are_masked_by_where_they_stand(template):
    assert mask(template.format("opensesame")) == template.format("***")


@pytest.mark.parametrize(
    "secret", ["AKIA" + "ABCD" * 4, "eyJhbGciOiJub25lIn0.eyJhIjoxfQ.sig", "ghp_" + "x" * 36, FILLER]
)
def test_other_known_forms_are_masked(secret):
    assert mask(f"({secret})") == "(***)"


@pytest.mark.parametrize(
    "text",
    [
        "/home/me/.local/share/sprag/venv/bin/python3.11 -E -P -m sprag.hooks SessionStart",
        "task-runner-for-everything sk-learn npm_config_registry claude-sonnet-4-5-20250929",
        "Bearer $TOKEN; API_KEY=${API_KEY} http://localhost:8080/a@b",
        '"apiKeyHelper": "~/bin/key.sh", "maxTokens": 4096',
        "PostToolUseFailureNotification 한국어",
    ],
)
def test_ordinary_text_is_left(text):
    assert mask(text) == text


@pytest.mark.parametrize(
    "template",
    [
        '{"env":{"a":@,"b":@},"model":"opus"}',
        '{\r\n "env" : {\r\n  "a": [@, {"b": @}]\r\n },\r\n "c": "d"}',
        '{"servers": {"x": {"env": {"a": @}, "b": "c"}}}',
        '{"\\u0065nv": {"a": @}}',
        '{"env": @, "b": ["env", "c"]}',
        '{"env": {"a": @ "b": @,',
        '{"env": \n"MY_VARIABLE": @}',
        '{"MY_VARIABLE" : @}',
        "{'env': {'a': @}, 'b': 1}",
    ],
)
@pytest.mark.parametrize("value", ['"plain \\" } word"', "12345"])
def test_values_under_env_are_masked_in_any_file(template, value):
    assert mask_settings(template.replace("@", value)) == template.replace("@", '"***"')


@pytest.mark.parametrize("line", ['"a": "hidden', '"a: "hidden",', "a: hidden", '// "a": "hidden"'])
def test_a_broken_line_under_env_leaks_nothing(line):
    masked = mask_settings(f'{{"env": {{\n{line}\n}}}}')
    assert "hidden" not in masked and masked.count("\n") == 2


COMMANDS = r"""
DB_PASS=@1 true
MYSQL_PWD=@1 true
PGPASSWORD=@1 psql
REDISCLI_AUTH=@1 run
SECRET_KEY_BASE=@1 TOKEN2=@1 run
PASSWORD="@2" true
export PASSWORD='@2'; run
$env:API_TOKEN = '@2'
run ${API_TOKEN:-@1} x
docker run -e "DB_PASSWORD=@2" image
run '--password=@2' x
run --password="@2" x
run --client-secret '@2' x
run --aws-secret-access-key @1 x
run -Password @1 x
run --key @1 x
run "Server=x;Pwd=@1;Port=1"
openssl enc -passin pass:@1
run --with-token @1 --use-api-key @1
true https://@1@x.invalid/
true https://me:@1@x.invalid/a@b
true "https://x.invalid/?key=@1"
true 'https://x.invalid/a?sv=1&sig=@1&se=2'
true https://x.invalid/?X-Amz-Signature=@1
true https://x.invalid/api/f?code=@1
curl -H 'Authorization: @1' x
curl -H "Authorization: Digest @2" x
curl -H "X-Auth: @1" x
curl -H 'Cookie: a=@1; b=@1' x
curl -H "cookie:a=$A; b=@1" x
curl -H 'Cookie: a="@1"; b=@1' x
curl -H 'Cookie: @1' x
curl -b a=@1 x
curl -sb 'a=@1; b=@1' x
curl 'https://x.invalid/?a=1&b=2' -b "a=@1"
curl --cookie "a=@1;b=@1" x
curl --cookie=a=@1 x
curl -u 'me:@2' x
curl -sume:@1 x
curl -u @1: x
curl --user=me:@1 x
curl -d '{"password": "@2"}' x
mysql -p@1
mysql -u root -p'@2' db
/usr/bin/mysqldump -h db -p"@2" db && mkdir -pv x
mariadb -e 'select 1; select 2' -p@1 | find . -print
docker exec db mysql -p@1
sshpass -p @1 ssh -p 22 host
docker login -u me -p @1 host
redis-cli -a @1 ping
sqlcmd -P @1
"""[1:].splitlines()


def filled(template, one="opensesame", two="open sesame"):
    return template.replace("@1", one).replace("@2", two)


@pytest.mark.parametrize("template", COMMANDS)
def test_a_command_loses_its_secret_and_nothing_else_however_it_is_quoted(template):
    real, hidden = filled(template), filled(template, "***", "***")
    assert mask(real) == hidden
    for _ in range(2):
        real, hidden = (json.dumps({"command": text, "timeout": 5}) for text in (real, hidden))
        assert mask_settings(real) == hidden


@pytest.mark.parametrize(
    "secret",
    ["a,b!c#d", "p@ss:w0rd", "비밀번호", "%2Babc%3D", "$2b$10$abc", "a'b", 'a"b', "a\\b c"],
)
@pytest.mark.parametrize("start", ["PASSWORD=", "run --token ", "mysql -p"])
def test_no_part_of_an_odd_secret_is_left(start, secret):
    command = f"{start}{shlex.quote(secret)} x"
    for text in (command, json.dumps(command)[1:-1]):
        assert mask(text) in (f"{start}*** x", f"{start}'***' x")


@pytest.mark.parametrize("layout", [{}, {"indent": 2}, {"indent": "\t", "sort_keys": True}])
@pytest.mark.parametrize(
    "handler",
    [
        {"command": "run", "args": ["--token", "@1", "x"]},
        {"command": "run", "args": ["--password", "@2"]},
        {"command": "run", "args": ["--password=@2", "x"]},
        {"command": "/usr/bin/mysql", "args": ["-u", "root", "-p@1", "db"]},
        {"command": "docker", "args": ["exec", "db", "mysql", "-p@1"]},
        {"command": "curl", "args": ["-b", "a=@1; b=@1", "-u", "me:@1", "-H", "Cookie: a=@1"]},
        {"command": "sshpass", "args": ["-p", "@1", "ssh", "-p", "22"]},
        {"other": {"Authorization": "@1", "Cookie": "a=@1", "Accept": "text/plain"}},
        {"other": {"Authorization": ["@1"]}},
        {"other": {"authorization": "Bearer @1", "X-Auth-Code": "@2", "Api-Key": "@1"}},
        {"headers": {"X-Hook-Id": "@1", "A": "$TOKEN", "B": "Bearer ${TOKEN}"}, "timeout": 5},
        {"input": {"k": ["@1", {"l": "@2"}], "file": "${tool_input.file_path}"}, "tool": "b"},
    ],
)
def test_a_handler_is_masked_in_any_layout(handler, layout):
    others = [{"command": "mkdir", "args": ["-pv", "x"]}, {"command": "x --token", "timeout": 5}]
    template = json.dumps([others[0], handler, *others], **layout)
    for text in (template, template.replace("\n", "\r\n")):
        assert mask_settings(filled(text)) == filled(text, "***", "***")


HASH = "0a1b2c3d" * 4


@pytest.mark.parametrize(
    "text",
    [
        "mkdir -p x && cp -pr a b; ssh -p 22 host; git checkout -b a=b",
        'mysql -p db; mysql -p$PASSWORD -P3306; mysql -p"$PASSWORD"',
        "docker run --name mysql -p3306:3306 -u 1000:1000 mysql",
        'run --token $TOKEN --password "${PASSWORD}" --secret %SECRET% --pass "$(pass show x)"',
        "run --max-tokens 5 --token-file a.txt --no-password db --password-stdin x --token --quiet",
        "MAX_TOKENS=5 TOKEN_LIMIT=5000 TOKEN_FILE=a.txt BYPASS=1 USE_AUTH=true PWD=/tmp/x run",
        "curl -b cookies.txt --cookie-jar jar.txt --key client.pem -u $USER:$PASS x",
        'curl -H "Authorization: Bearer $TOKEN" -H "Cookie: a=$A" -b "a=${A}" "x?key=$KEY&sig=$1"',
        "git clone ssh://git@host/x https://$TOKEN@host/x https://host?to=a@b; date -u +%H:%M",
        "Bash(npm run pass:ci) Bash(pass:*); run --with-auth build",
        "git commit --author me; sort --key 2; gh auth login --with-token < a.txt",
        f"/nix/store/{HASH}-env/bin/python -m sprag",
        f"PATH=/bin:/gnu/store/{HASH}-x/bin '/tmp/{HASH}/run' ~/{HASH}/run",
        f'"$CLAUDE_PROJECT_DIR"/.cache/{HASH}/run C:\\Users\\me\\{HASH}\\python.exe',
    ],
)
def test_what_is_no_secret_is_left(text):
    assert mask(text) == text
    as_json = json.dumps({"allow": ["Bash(mysql -u me)", "Bash(find . -print)"], "command": text})
    assert mask_settings(as_json) == as_json


@pytest.mark.parametrize(
    "template", ["https://x.invalid/hook/{}", '"$URL"/hook/{}', "/bin/run {}", "/a/b?x={}", "/{}"]
)
def test_a_random_word_is_spared_only_in_a_files_path(template):
    assert mask(template.format(HASH)) == template.format("***")


PIECES = [
    "mysql",
    "curl",
    "-p",
    "-b",
    "-u",
    "--token",
    "PASSWORD=",
    "Cookie:",
    "a=b",
    "://",
    "@",
    '"',
    "'",
    "\\",
    ",",
    ":",
    "[",
    "]",
    "{",
    "}",
    "x",
]


@given(st.lists(st.sampled_from([*PIECES, " ", "\n", "\r\n", '"args"', '"env"']), max_size=30))
def test_line_breaks_stay(pieces):
    text = "".join(pieces)
    masked = mask_settings(text)
    assert [masked.count(end) for end in "\r\n"] == [text.count(end) for end in "\r\n"]


def test_a_failure_is_logged_and_marked_without_its_secret(home):
    for record in (failures.log, failures.mark):
        record(str(home), "Stop", "Cannot run mysql -popensesame in d\udcff")
    assert (home / failures.LOG).read_text().endswith("mysql -p*** in d\\udcff\n")
    assert failures.failing(str(home)) == {"Stop": "Cannot run mysql -p*** in d\\udcff"}


def test_the_short_name_for_credentials_counts():
    assert mask("DB_CREDS=hunter2 deploy") == "DB_CREDS=*** deploy"


@pytest.mark.parametrize("value", ["$TOKEN hunter2", "hunter2$A", "$ecret", "${A:-hunter2}"])
def test_a_header_that_is_more_than_a_reference_is_masked(value):
    assert mask_settings(json.dumps({"headers": {"A": value}})) == '{"headers": {"A": "***"}}'


def test_code_that_only_uses_the_name_of_a_private_table_is_shown():
    code = 'post(url, {"input": command}, {headers: {accept: kind}})'
    assert mask_settings(code) == code
