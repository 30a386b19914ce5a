"""Stored secrets, under authenticated encryption with the key in `$SHIPMATE_HOME/secret.key`."""

import os
from dataclasses import dataclass
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken, MultiFernet

from bot.domain.values import Problem
from bot.store.database import Store, Tx


@dataclass
class Vault:
    """The key file is read and written inside a transaction, whose lock keeps other processes out."""

    store: Store
    key_path: Path

    def values(self) -> dict[str, str]:
        return self.store.write_now(self._opened)

    def set(self, name: str, value: str | None, by: str) -> None:
        def change(tx: Tx) -> None:
            if name not in self._opened(tx) and value is None:
                raise Problem(f"There is no secret `{name}`.")
            if not self.key_path.exists():
                self._write_keys([Fernet.generate_key()])
            # With its name inside, one secret cannot be made to stand for another.
            tx.access.seal(name, None if value is None else self._cipher().encrypt(f"{name}={value}".encode()))
            tx.records.audit(by, "secret delete" if value is None else "secret set", name, None, "accepted")

        self.store.write_now(change)

    def rotate(self, by: str) -> None:
        """The file holds both keys until every secret is under the new one, so a crash anywhere loses nothing."""
        new = Fernet.generate_key()

        def reseal(tx: Tx) -> None:
            self._opened(tx)
            self._write_keys([new, *self._keys()])
            for name, value in tx.access.sealed().items():
                tx.access.seal(name, self._cipher().rotate(value))
            tx.records.audit(by, "secret rotate-key", "", None, "accepted")

        def forget_the_old(tx: Tx) -> None:
            self._write_keys(self._keys()[: self._keys().index(new) + 1] if new in self._keys() else self._keys())

        self.store.write_now(reseal)
        self.store.write_now(forget_the_old)

    def _opened(self, tx: Tx) -> dict[str, str]:
        try:
            opened = {name: self._cipher().decrypt(value).decode() for name, value in tx.access.sealed().items()}
            if not all(text.startswith(f"{name}=") for name, text in opened.items()):
                raise InvalidToken
        except (InvalidToken, ValueError):
            raise Problem(f"The stored secrets do not open with `{self.key_path}`. Restore that file.") from None
        return {name: text.partition("=")[2] for name, text in opened.items()}

    def _keys(self) -> list[bytes]:
        return self.key_path.read_bytes().split() if self.key_path.exists() else []

    def _cipher(self) -> MultiFernet:
        return MultiFernet(map(Fernet, self._keys()))

    def _write_keys(self, keys: list[bytes]) -> None:
        draft = self.key_path.with_suffix(".tmp")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            file.write(b"\n".join(keys) + b"\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.key_path)
        folder = os.open(self.key_path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
