"""The forms that a secret takes, as patterns for `secrets.py`. A group `secret` or `quoted` is it.

The text may be a shell command, or JSON that holds one. So a quote may have backslashes before it,
and a flag's value may be the next item of a list. To keep the time linear, a pattern takes all
that it has searched, or else searches a bounded stretch. Groups are made atomic with `(?>`,
because Python before 3.11.5 gets a possessive group wrong.
"""

_QUOTE = r"""\\{0,7}["']"""
_WORD_START = r"""(?<![^\s"'])"""
_NEXT_ITEM = rf"""{_QUOTE}\s*+,\s*+(?!"\w{{1,40}}"\s*+:)(?={_QUOTE}|\d)"""
_GAP = rf"(?:(?>(?:[ \t]++|\\t|\\{{3}}n|\\\r?\n)+)|{_NEXT_ITEM})(?!(?:{_QUOTE})?--?[A-Za-z])"
_REFERENCE = r"(?:\\{0,7}\$(?:[A-Za-z_{(]|[0-9@*](?!\w))|%[A-Za-z_]\w{0,80}%(?!\w)|%s\b|\{[{\w]|`)"
_FILE = r"(?:(?:~|\.\.?)/|/(?:home|Users|root|etc|run|var|tmp|usr|opt|nix|mnt|srv|dev)/)"
_SWITCH = r"(?i:true|false|none|null|yes|no)(?![^\s\\\"',;&}])"
_SCHEME = r"(?i:bearer|basic|token|bot|digest|negotiate|ntlm|api-?key|key|oauth|splunk|ssws) ++"
_IS_SECRET = rf"(?!{_REFERENCE}|{_FILE}|{_SWITCH})"
_BARE = r"""(?>(?:[^\s"'`\\&;,]++|,(?![\s"'])|\\\\[nrt]|\\++[^"'nrt\r\n])+)"""
# A quote that only punctuation follows is the end of a JSON string.
_OPENING = rf"""(?P<quote>{_QUOTE})(?![ \t,\]}}]*+(?:["\r\n]|\Z))"""
_APOSTROPHE = r"""'\\{0,7}"'\\{0,7}"'|'\\{1,8}''"""  # within single quotes
_TO_CLOSING = rf"(?P<quoted>(?>(?:{_APOSTROPHE}|(?!(?P=quote))\\*+[^\r\n])+))"
_TO_ANY_QUOTE = r"""(?>(?:[^"'`\\\r\n]++|\\++[^"'nr\r\n])+)"""


def _value(kept: str = "", unquoted: str = _BARE) -> str:
    """A word, or all between two quotes. `kept` is a start that is no secret."""
    start = kept + _IS_SECRET
    return rf"(?:{_OPENING}{start}{_TO_CLOSING}|{start}(?![<>|)}}\]=])(?P<secret>{unquoted}))"


_VALUE = _value()
_AFTER_USER = _value(r"""(?!\+|\d++:\d++(?![^\s"'\\]))[^\s:"']{0,80}:(?!//)""")
_HEADER_VALUE = _value(rf"(?>{_SCHEME}|)", _TO_ANY_QUOTE)
_COLON = rf"(?:{_QUOTE}\s*+:[\s\[]*+(?={_QUOTE}|\d)|:[ \t]*+)"
_NAME = (
    r"(?i:token|secret|passw(?:or)?d|passphrase|passcode|credentials?|creds|(?<!by)(?<!com)pass"
    r"|[_-](?:key|pat|pw|auth|jwt)|(?<![a-z])(?:auth|jwt)|(?<!old)pwd"
    r"|(?:api|app|access|account|auth|license|master|private|secret)key)"
)
_NAME_CLUES = "token secret pass cred key _pat -pat pw auth jwt"
_HEADER = (
    r"(?i:authorization|authentication|(?<![\w-])x-(?:honeycomb-team"
    r"|[\w-]{0,40}?(?:auth(?!or\b)|token|key|secret|signature|session|password)[\w-]{0,20}+))"
)
_NO_SECRET_SUFFIX = "FILE|PATH|DIR|URL|URI|NAME|ID|TYPE|ENV|VAR|CMD|COMMAND|HELPER|HEADER|MODE"

# Searching is slow, so a pattern is tried only on text that has, in any case, one of its clues.
ANYWHERE = (
    (
        "k- k_ ghp_ gho_ ghu_ ghs_ ghr_ _pat_ glpat- xox xapp- hf_ npm_ pypi- ntn_ aiza ya29.",
        r"(?<![A-Za-z0-9])(?P<secret>(?:[sprc]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-"
        r"|hf_|npm_|pypi-|ntn_|AIza|ya29\.)(?=[\w-]{0,200}[0-9A-Z]|ant-|[a-z]{20})[\w-]{12,}+)",
    ),
    ("akia asia", r"(?P<secret>(?:AKIA|ASIA)[0-9A-Z]{16})"),
    ("eyj", r"(?<![\w-])(?P<secret>eyJ[\w-]{8,}+(?:\.[\w-]++){1,2})"),
    ("-----", r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?P<secret>[^-\"\r\n]++)"),
    # Headers
    ("bearer", rf"\b(?i:bearer) ++{_VALUE}"),
    ("auth x-", _HEADER + _COLON + _HEADER_VALUE),
    ("cookie", rf"""(?i:cookie){_COLON}(?:{_QUOTE})?{_IS_SECRET}"""
               r"""(?P<secret>[\w%.+/-]{4,}+=*+)(?=\\*+["'])"""),
    # Variables and keys
    (_NAME_CLUES, rf"{_NAME}(?:=|[ \t]++=[ \t]*+(?={_QUOTE})){_VALUE}"),
    (_NAME_CLUES, rf"""{_NAME}:[-=]{_IS_SECRET}(?P<secret>[^\s}}"'\\]++)"""),
    (
        _NAME_CLUES,
        rf"""{_NAME}(?:{_QUOTE}\s*+:\s*+(?={_QUOTE})|: *+(?![-=?+*])(?=[^\s"']{{8}}|(?<= )["']))"""
        + _value(rf"(?>{_SCHEME}|)"),
    ),
    (
        "token secret password api_key",
        rf"(?:TOKEN|SECRET|PASSWORD|API_KEY)(?![A-Z_]{{0,30}}_(?:{_NO_SECRET_SUFFIX})=)"
        rf"[_0-9][A-Z0-9_]{{0,30}}+=(?!\d{{1,7}}\b){_VALUE}",
    ),
    ("pass:", rf"-pass(?:in|out){_GAP}(?:{_QUOTE})?pass:{_VALUE}"),
    # Flags
    (
        _NAME_CLUES + " -pat bearer",
        rf"{_WORD_START}--?+(?!(?:no|ask|skip|max|sort)-|(?:with|use)-(?:auth|jwt|key)\b)"
        rf"(?i:[a-z0-9_-]{{0,30}}?)(?:{_NAME}|bearer)(?<!--key){_GAP}{_VALUE}",
    ),
    ("--key", rf"--key{_GAP}(?=(?:{_QUOTE})?[\w+=-]{{8,}}+(?![./])){_VALUE}"),
    (  # A quoted word may have spaces in it.
        _NAME_CLUES,
        rf"(?:(?:-e|--env){_GAP}|(?={_QUOTE}--))(?P<quote>{_QUOTE})[\w-]{{0,40}}?{_NAME}="
        rf"(?!{_QUOTE}){_IS_SECRET}{_TO_CLOSING}",
    ),
    ("-u user", rf"{_WORD_START}(?:-u{_GAP}|--(?:proxy-)?user(?:=|{_GAP})){_AFTER_USER}"),
    # Addresses
    ("://", rf"""://[^\s/:@"']*+:(?!\d++[?#]|{_REFERENCE})(?P<secret>[^\s/"']+)@"""),
    (
        "://",
        rf"""(?i:https?|wss?)://(?!{_REFERENCE})(?P<secret>[^\s/:@"'?#]++)(?::|:x-oauth-basic)?@""",
    ),
    (
        "key= sig= signature= code= hmac= sid= session",
        r"(?:[?&]|&amp;|\\u0026)(?i:key|sig|[\w-]{0,20}signature|code|hmac|sid|session_?(?:id)?)="
        + _VALUE,
    ),
    (
        ".com/",
        r"(?:hooks\.slack\.com/\w+|discord(?:app)?\.com/api/webhooks|office\.com/webhook\w*"
        r"|hooks\.zapier\.com/hooks/catch|hc-ping\.com|ifttt\.com/[\w/-]{1,80}/key)"
        r"/(?P<secret>[\w/@-]++)",
    ),
    ("/bot", r"/bot(?P<secret>\d+:[\w-]{20,}+)"),
)  # fmt: skip

# What one letter means depends on the program: `mysql -pX` has a password and `mkdir -pv` has none.
# Each row has clues, the programs, and a pattern for their arguments.
_JOINED_OR_NEXT = rf"(?>{_GAP}|=|)"
IN_COMMANDS = (
    (
        "mysql mariadb 7z rar",
        r"mysql\w{0,12}|mariadb[\w-]{0,12}|7z[arz]?|(?:un)?rar",
        rf"{_WORD_START}-p(?!\d++:\d|{_NEXT_ITEM}){_VALUE}",
    ),
    (
        "sshpass login mongo cqlsh",
        r"sshpass|login|mongo(?:sh|dump|restore|export|import)?|cqlsh",
        # What follows ssh is its own arguments, where -p is a port.
        rf"{_WORD_START}(?:(?:ssh|scp|sftp|rsync)\b(?s:.*)|-p{_JOINED_OR_NEXT}(?!\d++:\d){_VALUE})",
    ),
    (
        "sqlcmd mosquitto zip ipmitool",
        r"sqlcmd|mosquitto_[ps]ub|(?:un)?zip|ipmitool",
        rf"{_WORD_START}-P{_JOINED_OR_NEXT}{_VALUE}",
    ),
    ("-cli", r"(?:redis|valkey)-cli", rf"{_WORD_START}-a{_GAP}{_VALUE}"),
    ("ldap", r"ldap[a-z]{3,8}", rf"{_WORD_START}-w{_JOINED_OR_NEXT}{_VALUE}"),
    ("curl", "curl", rf"{_WORD_START}-[fikLsSv]{{0,6}}[uU](?>{_GAP}|){_AFTER_USER}"),
    ("curl", "curl", rf"""{_WORD_START}-u{_GAP}(?:{_QUOTE})?(?P<secret>[\w-]++):(?![^\s"'\\])"""),
    ("http", "https?", rf"{_WORD_START}-a{_GAP}{_AFTER_USER}"),
)

# The `name=value; name=value` after a header or a flag. Without a pair, curl's -b names a file.
_PAIRS = rf"(?:{_OPENING}{_TO_CLOSING}|(?P<secret>{_BARE}))"
COOKIES = (
    rf"(?i:cookies?){_COLON}(?:{_OPENING}{_TO_CLOSING}"
    rf"|(?P<secret>(?>(?:={_QUOTE}[\w%.+/=-]++{_QUOTE}|[^\"'`\\\r\n]|\\u)+)))",
    rf"(?i:cookies?(?:=|{_GAP})){_PAIRS}",
)
CURL_COOKIES = rf"{_WORD_START}-[fikLsSv]{{0,6}}b(?>{_GAP}|){_PAIRS}"
COOKIE_VALUE = rf"""=(?>{_QUOTE}|)(?!{_REFERENCE})(?P<secret>(?>(?:[^\s;"'\\]++|\\u)+))"""

# A program's arguments: the rest of its command, or the rest of the list that it stands in.
JSON_STRING = r'"(?>[^"\\\r\n]++|\\.)*+"?'
PROGRAM_END = rf"(?:\.exe)?(?:{_QUOTE})?(?=[\s,])"
_GOES_ON = r"(?!\s*+[,\]}])"
ARGUMENTS = (
    rf"""(?>,(?:{JSON_STRING}|[^"\]{{}}]++)*"""
    rf"""|(?:'[^'\n]*+'|\\++"(?>(?:[^"\\\n]++|\\++[^"\n])*)(?:\\++")?|"{_GOES_ON}[^"\n]*+"?"""
    r"""|\\{3}n|\\\r?\n|[<>]&|\\++(?!n)|[^;|&"\\\r\n])*)"""
)

LONG_WORD = r"[A-Za-z0-9+]{24,}+"
# A folder may be named by a hash, as in /nix/store. In an address, such a word may be a key.
PATH = (
    r"""(?<![^\s"'`=(,;<>:])(?<![\w}]["'])(?<![\w}]\\")(?!(?<=:)//[^/])"""
    r"""(?:~|\.\.?|\$\{?\w{0,40}(?:HOME|DIR|ROOT)\}?\\?"?|%\w{1,40}%|[A-Za-z]:)?"""
    r"""[/\\]{1,4}+(?:[\w.-]{1,23}+[/\\]|(?<=[~.:}"\w][/\\]))[\w./\\@+~-]*+"""
)
