import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearts.accounts import passwords
from hearts.table.refusal import Refusal


@pytest.mark.parametrize("name", ["ana", " José_9 ", "山田太郎", "हिन्दी", "a.b-c", "x" * 20])
def test_user_names_may_be_in_any_script(name):
    assert passwords.clean_username(name) == name.strip()


@pytest.mark.parametrize(
    "name",
    ["", "ab", "x" * 21, "a b c", "---", "a<b>", "ana\0", "an\u200ba", "ana\u3164", "\ud800ab"],
)
def test_other_user_names_are_refused(name):
    with pytest.raises(Refusal, match="bad_username"):
        passwords.clean_username(name)


def test_case_spaces_and_the_encoding_of_accents_do_not_tell_user_names_apart():
    assert len({passwords.fold(name) for name in ("José", " JOSE\u0301 ", "ｊｏｓé")}) == 1


@given(st.text(st.characters()))
def test_anything_typed_folds_to_text_that_a_database_takes(typed):
    assert b"\0" not in passwords.fold(typed).encode()


def test_a_recovery_code_survives_being_copied_by_hand():
    assert passwords.recovery_hash("AB01-CD23") == passwords.recovery_hash(" abOl cd23\r\n")
    assert passwords.recovery_hash("AB01-CD23") != passwords.recovery_hash("AB01-CD24")


def test_a_rush_of_log_ins_is_bounded_and_leaves_the_loop_free():
    async def rush():
        waiting = [
            asyncio.create_task(passwords.matches("x", None))
            for _ in range(passwords.MOST_WAITING + 24)
        ]
        await asyncio.sleep(0)
        refused = [task.exception().code for task in waiting if task.done()]
        for task in waiting:
            task.cancel()
        await asyncio.wait(waiting)
        stored = await passwords.hash_password("contraseña", "ana")
        return refused, stored, await passwords.matches("contrasen\u0303a", stored)

    refused, stored, matches = asyncio.run(rush())
    assert set(refused) == {"logins_busy"}
    assert len(refused) <= 24
    assert stored.startswith("$argon2id$")
    assert matches
