"""One lint or audit result."""

ERROR = "error"
WARNING = "warning"
ADVICE = "advice"


class Finding:
    """`line` and `column` count from 1, in characters of the file as it was decoded.

    `start` and `end` are offsets into that text. `replacement`, where there is one,
    can take the place of that span without changing the meaning. The fix is unsafe
    unless the span is running prose, which nothing can refer to.
    """

    def __init__(
        self,
        *,
        path: str,
        line: int,
        column: int,
        rule: str,
        level: str,
        match: str,
        message: str,
        remedy: str = "",
        start: int = 0,
        end: int = 0,
        replacement: str | None = None,
        is_dense_habit: bool = False,
        setting: str = "",
        is_fix_unsafe: bool = False,
        title: str = "",
        use: str = "",
        habits: dict[str, int] | None = None,
    ) -> None:
        self.path = path
        self.line = line
        self.column = column
        self.rule = rule
        self.level = level
        self.match = match
        self.message = message
        self.remedy = remedy
        self.start = start
        self.end = end
        self.replacement = replacement
        self.is_dense_habit = is_dense_habit  # if an error, only because the text has many habits
        self.setting = setting  # the key that an audit finding is about, without list positions
        self.is_fix_unsafe = is_fix_unsafe
        self.title = title  # the message as the pack wrote it, and so the key of its translations
        self.use = use  # what stands for {use} in the title
        self.habits = habits  # if they make this finding an error: the text's habits, with counts
        self.ends_cut_list = False  # the last finding of a text that has too many to list

    def is_fixable(self, *, unsafe: bool = False) -> bool:
        return self.replacement is not None and (unsafe or not self.is_fix_unsafe)

    def __repr__(self) -> str:
        return f"<{self.level} {self.rule} {self.path}:{self.line}:{self.column} {self.match!r}>"


def other_habits(rule: str, habits: dict[str, int]) -> str:
    """The two commonest beside `rule`, with their counts, as a finding's reason lists them."""
    commonest = sorted(habits, key=habits.__getitem__, reverse=True)
    return ", ".join([f"{other}: {habits[other]}" for other in commonest if other != rule][:2])
