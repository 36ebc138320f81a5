"""Claude Code's names for its tools, its events and the ways in which a session starts."""

from ..events import BASH, COMPACTED, FRESH, POWERSHELL, RESUMED

BASH_TOOL, WRITE_TOOL = "Bash", "Write"
SHELL_TOOLS = {BASH_TOOL: BASH, "PowerShell": POWERSHELL}
FILE_TOOLS = (WRITE_TOOL, "Edit", "MultiEdit", "NotebookEdit")
QUESTION_TOOL = "AskUserQuestion"
BEFORE_TOOL = "PreToolUse"
AFTER_TOOL = "PostToolUse"
AFTER_FAILED_TOOL = "PostToolUseFailure"  # a command may write, and then fail
AFTER_REPLY = "Stop"
STARTS = {"startup": FRESH, "resume": RESUMED, "compact": COMPACTED}
