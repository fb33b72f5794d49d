import asyncio
from types import SimpleNamespace

from hearts.web import admission
from hearts.web.admission import Admission

LENT = []
SITE = SimpleNamespace(tables=SimpleNamespace(capacity=SimpleNamespace(lend=LENT.append)))


def answers_to(paths):
    """What is answered, in order, when all of these come in one turn of the event loop."""
    answered = []

    async def app(scope, _receive, _send):
        answered.append(scope["path"])

    async def ask(guarded, path):
        async def send(message):
            if "status" in message:
                answered.append((message["status"], dict(message["headers"])[b"retry-after"]))

        scope = {"type": "http", "method": "POST", "path": path, "headers": [], "query_string": b""}
        await guarded(
            scope | {"app": SimpleNamespace(state=SimpleNamespace(site=SITE))}, None, send
        )

    async def scene():
        guarded = Admission(app)
        await asyncio.gather(*(ask(guarded, path) for path in paths))

    asyncio.run(scene())
    return answered


def test_a_move_goes_before_a_crowd_of_newcomers_whose_time_is_no_load():
    crowd = [f"/api/guests?{number}" for number in range(9)]
    assert answers_to([*crowd, "/api/tables/t/moves"]) == ["/api/tables/t/moves", *crowd]
    assert len(LENT) >= len(crowd)


def test_whoever_has_waited_too_long_is_told_when_to_try_again(monkeypatch):
    monkeypatch.setattr(admission, "_PATIENCE_SECONDS", -1)
    answers = answers_to(["/api/tables", "/healthz", "/api/guests"])
    assert answers == ["/healthz", (503, b"5"), (503, b"5")]
