"""Tells the user's prompts from those that Copilot sends in the user's place."""

_OPENING, _CLOSING = "<sprag-feedback>", "</sprag-feedback>"


def marked(feedback: str) -> str:
    """Feedback on a reply comes back as a prompt, with no sign of its origin but this."""
    return f"{_OPENING}\n{feedback}\n{_CLOSING}"


def is_automatic(prompt: str) -> bool:
    """A user who pastes our feedback and asks about it has added words outside the marks."""
    text = prompt.strip()
    is_feedback = text.startswith(_OPENING) and text.endswith(_CLOSING)
    return (is_feedback and text.count(_OPENING) == 1) or text.startswith("<system_notification>")


def as_typed(prompt: str) -> str:
    """With our feedback tagged as a paste, so that its language is not taken for the user's."""
    return prompt.replace(_OPENING, "<pasted_content>").replace(_CLOSING, "</pasted_content>")
