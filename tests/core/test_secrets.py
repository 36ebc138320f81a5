import pytest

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
