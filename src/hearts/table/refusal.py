"""Saying no, with a code that the web layer words in the reader's language."""


class Refusal(Exception):
    def __init__(self, code: str, **details: str | int) -> None:
        super().__init__(code)
        self.code = code
        self.details = details
