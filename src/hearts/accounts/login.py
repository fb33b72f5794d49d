"""Optional accounts: a user name and password that lead to one player from any device."""

import hmac
import time
from typing import Final, NamedTuple

from hearts.accounts import credentials, history, ledger, passwords, players, ratings
from hearts.accounts.credentials import Account
from hearts.accounts.players import Identity, new_token, token_hash
from hearts.store import tables
from hearts.store.database import Connection, Database
from hearts.store.errors import Conflict
from hearts.table.refusal import Refusal

MOST_DEVICES: Final = 50


class Session(NamedTuple):
    player: Identity
    token: str


class Accounts:
    """Hashing is slow, so it happens between transactions, and each write checks again."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def sign_up(self, player: str, username: str, password: str) -> str:
        """Give a guest an account, and return its recovery code."""
        username, code = passwords.clean_username(username), passwords.new_recovery_code()
        hashes = await passwords.hash_password(password, username), passwords.recovery_hash(code)
        account = Account(player, username, passwords.fold(username), *hashes, time.time())
        try:
            await self._database.write(_add, account)
        except Conflict:
            raise Refusal("username_taken") from None
        return code

    async def log_in(self, username: str, password: str, guest: str | None) -> Session:
        """`guest` is whoever the caller is now, unless they have agreed to give that up."""
        account = await self._database.read(credentials.with_username, passwords.fold(username))
        right = await passwords.matches(password, account.password_hash if account else None)
        if not (account and right):
            raise Refusal("wrong_login")
        return await self._database.write(_enter, account, account, guest)

    async def recover(
        self, username: str, code: str, password: str, guest: str | None
    ) -> tuple[Session, str]:
        """Spend the recovery code on a new password and a new code, and log everyone else out."""
        account = await self._database.read(credentials.with_username, passwords.fold(username))
        if not (
            account and hmac.compare_digest(account.recovery_hash, passwords.recovery_hash(code))
        ):
            raise Refusal("wrong_recovery_code")
        new_code = passwords.new_recovery_code()
        renewed = account._replace(
            password_hash=await passwords.hash_password(password, account.username),
            recovery_hash=passwords.recovery_hash(new_code),
        )
        return await self._database.write(_enter, account, renewed, guest), new_code

    async def log_out(self, player: str, token: str) -> None:
        # A guest's token is the only way to their games.
        await self._account(player)
        await self._database.write(players.revoke_tokens, player, [token_hash(token)])

    async def log_out_others(self, player: str, token: str) -> None:
        await self._database.write(_log_out_others, player, token_hash(token))

    async def change_password(self, player: str, token: str, old: str, new: str) -> None:
        """Every device but the one with this token is logged out."""
        account = await self.confirm(player, old)
        new_hash = await passwords.hash_password(new, account.username)
        changed = account._replace(password_hash=new_hash)
        await self._database.write(_replace, account, changed, token_hash(token))

    async def renew_recovery_code(self, player: str, password: str) -> str:
        account, code = await self.confirm(player, password), passwords.new_recovery_code()
        renewed = account._replace(recovery_hash=passwords.recovery_hash(code))
        await self._database.write(_replace, account, renewed)
        return code

    async def confirm(self, player: str, password: str) -> Account:
        account = await self._account(player)
        if not await passwords.matches(password, account.password_hash):
            raise Refusal("wrong_password")
        return account

    async def _account(self, player: str) -> Account:
        account = await self._database.read(credentials.of_player, player)
        if account is None:
            raise Refusal("no_account")
        return account


def is_guest_with_games(db: Connection, player: str) -> bool:
    played = history.count(db, player) or tables.sittings_of(db, player)
    return bool(played or ledger.wallet(db, player)) and not credentials.of_player(db, player)


def _add(db: Connection, account: Account) -> None:
    if not players.lock(db, [account.player_id]):
        raise Refusal("unauthorized")
    if credentials.of_player(db, account.player_id):
        raise Refusal("has_account")
    credentials.save(db, account)
    ratings.relist(db, account.player_id)


def _replace(db: Connection, old: Account, new: Account, kept_token: str | None = None) -> None:
    player = old.player_id
    players.lock(db, [player])
    if credentials.of_player(db, player) != old:
        raise Refusal("wrong_login")
    if new != old:
        credentials.save(db, new)
    if new.password_hash != old.password_hash:
        players.revoke_tokens(db, player, players.tokens_of(db, player).keys() - {kept_token})


def _log_out_others(db: Connection, player: str, kept_token: str) -> None:
    players.lock(db, [player])
    tokens = players.tokens_of(db, player).keys()
    if kept_token not in tokens:  # Two devices that asked at once must not both be shut out.
        raise Refusal("unauthorized")
    players.revoke_tokens(db, player, tokens - {kept_token})


def _enter(db: Connection, old: Account, new: Account, guest: str | None) -> Session:
    _replace(db, old, new)
    return start_session(db, old.player_id, guest)


def start_session(db: Connection, player: str, guest: str | None) -> Session:
    """Give a locked player one more token."""
    found = players.details(db, player)
    if found is None or found.banned:
        raise Refusal("banned")
    if guest and is_guest_with_games(db, guest):
        raise Refusal("guest_has_games")
    token = new_token()
    players.add_token(db, found.id, token_hash(token), time.time())
    players.revoke_tokens(db, found.id, list(players.tokens_of(db, found.id))[MOST_DEVICES:])
    return Session(Identity(found.id, found.name), token)
