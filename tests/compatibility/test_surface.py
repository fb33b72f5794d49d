"""Programs keep working: all that a release offered is still offered."""

import doctest
import json

import pytest

from compatibility import surface
from compatibility.compare import (
    Schemas,
    assert_nothing_lost,
    lost_fields,
    lost_parameters,
    lost_routes,
    lost_values,
)
from compatibility.release import HERE, python, read, releases_with


@pytest.fixture(params=releases_with("surface.json"), ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def new_site(tmp_path_factory):
    return surface.of_a_new_site(tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="module")
def declared():
    return json.loads(python(HERE / "declared.py"))


@pytest.fixture(scope="module")
def arena(tmp_path_factory):
    return surface.of_the_arena(tmp_path_factory.mktemp("arena"))


def test_routes_take_and_give_all_that_they_did(release, new_site):
    assert_nothing_lost(lost_routes(read(release / "openapi.json.xz"), new_site["openapi"]))


@pytest.mark.parametrize("part", ["messages", "limits", "cookies", "metrics"])
def test_a_new_site_answers_as_it_did(release, new_site, part):
    was = read(release / "surface.json")[part]
    assert_nothing_lost(lost_values(was, new_site[part], part, part))


def test_events_keep_their_fields(release, new_site):
    was = read(release / "surface.json")["events"]
    assert_nothing_lost(lost_fields(was, new_site["events"], "events"))


def test_a_standard_game_is_written_with_no_key_that_an_older_node_would_refuse(release, new_site):
    assert set(new_site["written"]) == set(read(release / "surface.json")["written"])


@pytest.mark.parametrize("part", ["commands", "settings"])
def test_commands_and_settings_take_all_that_they_did(release, declared, part):
    was, now = read(release / "declared.json.xz")[part], declared[part]
    assert_nothing_lost(Schemas(was, now).lost_to_senders(was, now, part))


def test_python_names_keep_their_signatures_and_values(release, declared):
    def lost():
        for name, was in read(release / "declared.json.xz")["python"].items():
            if (now := declared["python"].get(name)) is None:
                yield f"{name} is gone"
                continue
            yield from lost_parameters(was.pop("parameters", []), now.get("parameters", []), name)
            yield from lost_values(was, now, name)

    assert_nothing_lost(lost())


def test_the_examples_in_its_manual_still_run(release):
    examples = str(release / "examples.txt")
    result = doctest.testfile(examples, module_relative=False, encoding="utf-8")
    assert result.failed == 0 < result.attempted


@pytest.mark.parametrize("unit", ["deals", "games"])
def test_the_arena_gives_the_same_results(release, arena, unit):
    assert_nothing_lost(lost_values(read(release / "arena.json")[unit], arena[unit], "results"))


def test_a_bot_is_sent_the_same_lines(release, arena):
    was = [surface.fields_of(line) for line in read(release / "arena.json")["requests"]]
    now = [surface.fields_of(line) for line in arena["requests"]]
    assert_nothing_lost(lost_values(was, now, "requests"))


def test_hearts_bot_answers_the_same_lines(release):
    was = read(release / "arena.json")
    *replies, refusal = surface.replies(f"{HERE / 'bot.py'}:Ducker", [*was["requests"], "HELLO"])
    assert [reply.split()[:2] for reply in replies] == [reply.split() for reply in was["replies"]]
    assert refusal.startswith("ERROR ")
