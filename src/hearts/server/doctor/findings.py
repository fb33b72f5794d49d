"""What a check has to say."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    verdict: Literal["ok", "warning", "FAULT"]
    subject: str
    text: str
    cure: str = ""

    def __str__(self) -> str:
        line = f"{self.verdict:<8}{self.subject:<11}{self.text}"
        return f"{line}\n{'':<19}{self.cure}" if self.cure else line


def ok(subject: str, text: str) -> Finding:
    return Finding("ok", subject, text)


def warning(subject: str, text: str, cure: str) -> Finding:
    """The site works. Something is not there yet, or could be better."""
    return Finding("warning", subject, text, cure)


def fault(subject: str, text: str, cure: str) -> Finding:
    return Finding("FAULT", subject, text, cure)
