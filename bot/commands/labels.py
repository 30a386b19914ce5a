"""Giving a repository the labels that start runs. It happens once, so one that people delete stays deleted."""

from bot.commands.table import LABELS
from bot.domain.requests import NO_THREAD, Installed, Thread
from bot.ports.forge import Label, Labels
from bot.reporters.courier import Courier
from bot.store.database import Tx

COLOURS = {"plan": "1d76db", "build": "0e8a16"}


def offer(tx: Tx, courier: Courier, installed: Installed) -> None:
    labels = [
        Label(name=label, color=COLOURS[name], description=f"Has Shipmate {name} this issue")
        for label, name in LABELS.items()
    ]
    for repo in installed.repos:
        thread = Thread(repo=repo, number=NO_THREAD)
        courier.send(tx, f"labels/{repo.lower()}", "labels", thread, Labels(labels=labels))
