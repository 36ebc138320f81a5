"""Where PowerShell's strings and comments start and end, as parts of regular expressions.

The write check needs the value of each word, and the audit needs its place in the command. So each
has a reader of its own, and both build on these. The parts need the flag DOTALL, and also work
with VERBOSE. A string or a comment that is never closed reaches to the end.
"""

from .quoting import APOSTROPHES

SINGLE_QUOTES = APOSTROPHES
DOUBLE_QUOTES = '"“”„'
QUOTES = SINGLE_QUOTES + DOUBLE_QUOTES

BLOCK_COMMENT = r"<\#.*?(?:\#>|\Z)"
LINE_COMMENT = r"\#[^\n]*+"

# A doubled quote stands for one. Here it ends a string and starts the next, which covers the same.
VERBATIM = rf"[{SINGLE_QUOTES}][^{SINGLE_QUOTES}]*+[{SINGLE_QUOTES}]?"
EXPANDING = rf"[{DOUBLE_QUOTES}](?>[^{DOUBLE_QUOTES}`]|`.)*+[{DOUBLE_QUOTES}]?"
VERBATIM_HERE = rf"@[{SINGLE_QUOTES}][^\S\n]*+(?=\n).*?(?:\n[{SINGLE_QUOTES}]@|\Z)"
EXPANDING_HERE = rf"@[{DOUBLE_QUOTES}][^\S\n]*+(?=\n).*?(?:\n[{DOUBLE_QUOTES}]@|\Z)"
