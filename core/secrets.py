"""Hides secrets in text that is shown or logged. Line breaks always stay where they are."""

import re

MASK = "***"

_VALUE = r"""(?:\\?["'])?(?P<secret>(?![$%{])[^\s"'\\&;,]++)"""
_SECRET_NAME = r"(?:token|secret|passw(?:or)?d|passphrase|credentials?|[_-]key|apikey|[_-]pat)"
_NAME_CLUES = r"""token secret pass credential key pat= pat: pat" pat' pat\ """
# Each pattern hides its group `secret`. Searching is slow, so a pattern is tried only on text
# that has, in any case, one of the clues before it.
_SECRETS = (
    (
        "k- k_ ghp_ gho_ ghu_ ghs_ ghr_ _pat_ glpat- xox xapp- hf_ npm_ pypi- ntn_ aiza ya29.",
        r"(?<![A-Za-z0-9])(?P<secret>(?:[sprc]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-"
        r"|hf_|npm_|pypi-|ntn_|AIza|ya29\.)(?=[\w-]{0,200}[0-9A-Z]|ant-|[a-z]{20})[\w-]{12,}+)",
    ),
    ("akia asia", r"(?P<secret>(?:AKIA|ASIA)[0-9A-Z]{16})"),
    ("eyj", r"(?<![\w-])(?P<secret>eyJ[\w-]{8,}+(?:\.[\w-]++){1,2})"),
    ("-----", r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?P<secret>[^-\"\r\n]++)"),
    ("bearer authorization", r"(?i)\b(?:bearer|authorization: *(?:basic|token)) +" + _VALUE),
    (_NAME_CLUES, rf"(?i){_SECRET_NAME}={_VALUE}"),
    (
        _NAME_CLUES,
        r"(?i)" + _SECRET_NAME + r"""(?:\\?["'] *: *(?=\\?["'])|: *(?=[^\s"']{8}))""" + _VALUE,
    ),
    (
        _NAME_CLUES,
        r"(?i)--(?:[a-z]{1,20}-)?(?:token|secret|password|api-?key)(?: +|\", *)(?!-)" + _VALUE,
    ),
    ("://", r"://[^\s/:@\"']*+:(?P<secret>(?!\$)[^\s/@\"']++)@"),
    ("-u", r"(?<!\S)(?:-u|--user) +[^\s:]{1,80}:" + _VALUE),
    (".com/", r"(?:hooks\.slack\.com/\w+|discord(?:app)?\.com/api/webhooks)/(?P<secret>[\w/-]++)"),
    ("/bot", r"/bot(?P<secret>\d+:[\w-]{20,}+)"),
)
_ANY_CLUE = re.compile("|".join(re.escape(c) for clues, _ in _SECRETS for c in clues.split()))
_LONG_WORD = re.compile(r"[A-Za-z0-9+]{24,}+")
# Strings may be unclosed and words bare, because broken files are shown too.
_JSON_TOKEN = r"""(?x) "(?:[^"\\\r\n]++|\\.)*+"? | '[^'"\r\n]*+' | [{}\[\]:,] | [^\s{}\[\]:,"]++"""
_VARIABLE_NAME = r"[A-Z][A-Z0-9]*_[A-Z0-9_]+"
_ENV_CLUE = r"""[Ee][Nn][Vv]|\\u|_[A-Z0-9]*+["']*+\s*+:"""


def mask(text: str) -> str:
    """`text` without anything that looks like a token or a password."""
    lowered = text.lower()
    for clues, pattern in _SECRETS if _ANY_CLUE.search(lowered) else ():
        if any(clue in lowered for clue in clues.split()):
            text = re.sub(pattern, _hide_group, text)
    return _LONG_WORD.sub(_hide_if_random, text)


def mask_settings(text: str) -> str:
    """A settings file's text, valid or not, without tokens or the values under `env`."""
    return mask(mask_env(text))


def mask_env(text: str) -> str:
    """Needs the whole file, where `mask` can work on any line alone."""
    pieces = []
    done = 0
    for start, end in _env_values(text) if re.search(_ENV_CLUE, text) else ():
        pieces += [text[done:start], f'"{MASK}"']
        done = end
    return "".join(pieces) + text[done:]


def _hide_group(match: re.Match[str]) -> str:
    start, end = match.span("secret")
    return match.string[match.start() : start] + MASK + match.string[end : match.end()]


def _hide_if_random(match: re.Match[str]) -> str:
    """Names have a number or two in them. Keys have digits scattered all through."""
    return MASK if len(re.findall("[0-9]+", match[0])) >= 3 else match[0]


def _env_values(text: str) -> list[tuple[int, int]]:
    spans = []
    depth = 0  # of brackets, counted from the `env` that we are in
    key = previous = ""
    is_key = re.compile(r"\s*:").match
    for match in re.finditer(_JSON_TOKEN, text):
        token = match[0]
        under_env = depth > 0 or (previous == ":" and _holds_env_value(key))
        if token in "{[":
            depth += under_env
        elif token in "}]":
            depth = max(depth - 1, 0)
        elif token not in ":,":
            if is_key(text, match.end()) and not (depth and token[0] not in "\"'"):
                key = token
            elif under_env:
                spans.append(match.span())
        previous = token
    return spans


def _holds_env_value(key: str) -> bool:
    """A variable's name counts anywhere, since a broken file may have lost the braces of `env`."""
    name = re.sub(r"\\u([0-9a-fA-F]{4})", lambda match: chr(int(match[1], 16)), key.strip("\"'"))
    return name.lower() == "env" or re.fullmatch(_VARIABLE_NAME, name) is not None
