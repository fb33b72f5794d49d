"""Stored data keeps opening: the records, reviews and weights that each release wrote."""

import json

import pytest

from compatibility.compare import assert_nothing_lost, lost_fields, lost_values
from compatibility.release import hearts, read, releases_with, unpack
from compatibility.surface import replies
from hearts import Record


def each_release_with(name):
    return pytest.mark.parametrize("release", releases_with(name), ids=lambda folder: folder.name)


@each_release_with("record.json")
def test_a_record_opens_whole(release):
    opened = Record.from_json((release / "record.json").read_bytes())
    assert_nothing_lost(lost_values(read(release / "record.json"), opened.to_dict(), "record"))


@each_release_with("record.json")
def test_a_record_passes_the_shuffle_check(release):
    record = release / "record.json"
    kept = ("--commitment", read(record)["shuffle"]["commitment"])
    sent = ("--randomness", read(release / "site.json")["randomness"])
    assert "The record passes" in hearts("verify", record, *kept, *sent)


@each_release_with("review.json.xz")
def test_a_record_is_reviewed_with_the_same_fields(release):
    def facts(review):
        """The verdicts are left out: a better coach may change them."""
        moves = [[each["cards"] for each in deal["decisions"]] for deal in review["deals"]]
        points = [deal["points"] for deal in review["deals"]]
        return review["format"], review["version"], review["seat"], moves, points

    was = read(release / "review.json.xz")
    now = json.loads(hearts("review", release / "record.json", "--json"))
    assert_nothing_lost(lost_fields(was, now, "review"))
    assert facts(now) == facts(was)


@each_release_with("weights.npz.xz")
def test_weights_make_the_same_moves(release, tmp_path):
    weights, was = unpack(release / "weights.npz.xz", tmp_path), read(release / "weights.json")
    assert dict(zip(was, replies(f"strong:weights={weights}", was), strict=True)) == was
