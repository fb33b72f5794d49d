import psutil

from support.clients import Player, eventually, play
from support.server import Server


def test_a_first_strong_game_does_not_wait_for_the_compiler_and_a_master_shows_why(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cold"))
    with Server(tmp_path, compile_at_start=True) as server:
        (compiler,) = eventually(psutil.Process(server.process.pid).children)
        compiler.suspend()
        ana = Player(server.url)
        strong = ana.open(bots=3, level="strong")
        assert ana.state(strong)["preparing"]
        assert not play(strong, ana, until=lambda state: state["trick"] > 2)["preparing"]
        assert ana.state(ana.open(bots=3, level="master"))["preparing"]
    assert not compiler.is_running()
    assert "failed" not in server.output
