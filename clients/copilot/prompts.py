"""Tells the user's prompts from those that Copilot sends in the user's place."""

_OPENING, _CLOSING = "<sprag-feedback>\n", "\n</sprag-feedback>"


def marked(feedback: str) -> str:
    """Feedback on a reply comes back as a prompt, with no sign of its origin but this."""
    return _OPENING + feedback + _CLOSING


def is_automatic(prompt: str) -> bool:
    """A user who pastes our feedback and asks about it has added words outside the marks."""
    text = prompt.strip()
    is_feedback = text.startswith(_OPENING) and text.endswith(_CLOSING)
    return is_feedback or text.startswith("<system_notification>")
