"""Durable dispatch, on DBOS. Work is enqueued in the transaction that calls for it, and survives a crash."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import structlog
from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type, stop_after_attempt, wait_exponential

from bot.store.database import Store, Tx
from bot.store.steps import Attempt

log = structlog.get_logger()
APP = "shipmate"
# By default the version is a hash of the code, and an upgrade would strand the work in hand.
VERSION = "1"
SAVE_SECONDS = 8
STEPS, DELIVERIES = "steps", "deliveries"


class Queues:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._shared: dict[str, Any] = {
            "system_database_engine": store.engine,
            "serializer": DBOSPortableJSONSerializer(),
        }
        self._client = DBOSClient(**self._shared, application_name=APP, lazy=True)
        self._in_hand: set[asyncio.Future[None]] = set()
        self._closing = False

    async def launch(
        self,
        *,
        step: Callable[[Attempt], Awaitable[None]],
        timer: Callable[[Attempt], Awaitable[None]],
        delivery: Callable[[str], Awaitable[None]],
    ) -> None:
        """Each of these must be safe to repeat. Only ids pass through DBOS: our own tables hold the truth."""
        config: Any = {"name": APP, "application_version": VERSION, "executor_id": "local", "log_level": "WARNING"}
        DBOS(config=config | self._shared | {"max_executor_threads": 16, "use_listen_notify": False})
        _register("step", partial(self._until_closed, lambda *key: step(Attempt(*key))))
        _register("timer", partial(self._until_closed, lambda *key: timer(Attempt(*key))))
        _register("delivery", partial(self._until_closed, delivery))
        await asyncio.to_thread(self._declare)
        DBOS.launch()
        for seconds in (0.05, 0.25):  # DBOS puts interrupted work back in the background, and wakes nobody.
            asyncio.get_running_loop().call_later(seconds, self._wake, STEPS, DELIVERIES)

    def _wake(self, *queues: str) -> None:
        for queue in () if self._closing else queues:
            DBOS.wake_queue(queue)

    async def _until_closed(self, work: Callable[..., Awaitable[None]], *args: Any) -> None:
        """What fails only because the server is going down must not be stored as an outcome."""
        if not self._closing:
            self._in_hand.add(task := asyncio.ensure_future(work(*args)))
            await asyncio.wait([task])
            self._in_hand.remove(task)
            if not self._closing:
                return task.result()
        await asyncio.Event().wait()  # Left unfinished, so that the next start takes it up.
        return None

    def _declare(self) -> None:
        """Before the launch, or DBOS would take a second to notice the queues."""
        DBOS.migrate(self._store.engine.url.render_as_string(hide_password=False))
        self._client.register_queue(STEPS)
        self._client.register_queue(DELIVERIES, partition_concurrency=1)

    def step(self, tx: Tx, attempt: Attempt) -> None:
        options: EnqueueOptions = {"workflow_name": "step", "queue_name": STEPS, "workflow_id": str(attempt)}
        self._enqueue(tx, options, attempt.run_id, attempt.path, attempt.number)

    def timer(self, tx: Tx, attempt: Attempt, at: float) -> None:
        options: EnqueueOptions = {"workflow_name": "timer", "queue_name": STEPS, "workflow_id": f"{attempt}/timer"}
        options["delay_seconds"] = max(at - time.time(), 0)
        self._enqueue(tx, options, attempt.run_id, attempt.path, attempt.number)

    def delivery(self, tx: Tx, key: str, number: int, lane: str) -> None:
        """Those of one lane are handled one at a time, in the order in which they came."""
        options: EnqueueOptions = {"workflow_name": "delivery", "queue_name": DELIVERIES, "workflow_id": key}
        options["queue_partition_key"] = lane
        options["priority"] = number  # DBOS's own clock has whole seconds on an older SQLite.
        self._enqueue(tx, options, key)

    async def forgotten(self, attempts: list[Attempt]) -> list[Attempt]:
        """Those that DBOS neither runs nor means to."""
        if not attempts:
            return []
        listed = await DBOS.list_workflows_async(
            workflow_ids=list(map(str, attempts)), status=["ENQUEUED", "PENDING"], load_input=False, load_output=False
        )
        alive = {each.workflow_id for each in listed}
        return [each for each in attempts if str(each) not in alive]

    def _enqueue(self, tx: Tx, options: EnqueueOptions, *args: object) -> None:
        options["app_version"] = VERSION
        self._client.enqueue_in_transaction(tx.connection, options, *args)
        tx.after(partial(self._wake, options["queue_name"]))

    async def close(self) -> None:
        self._closing = True
        for task in self._in_hand:
            task.cancel()
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=SAVE_SECONDS)
        logging.getLogger("dbos").disabled = True  # It would report each workflow that is left for the next start.
        await asyncio.get_running_loop().run_in_executor(None, DBOS.destroy)


def _register(name: str, work: Callable[..., Awaitable[None]]) -> None:
    def complain(state: RetryCallState) -> None:
        log.error("trying again", work=name, key=state.args, exc_info=state.outcome and state.outcome.exception())

    @DBOS.step(name=f"{name}.work")
    async def step(*args: Any) -> None:
        """What gets here is a fault of the database, such as a full disk, which may pass."""
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(Exception),
            stop=stop_after_attempt(30),
            wait=wait_exponential(max=60),
            before_sleep=complain,
            reraise=True,
        )

        async def once(*args: Any) -> None:
            await work(*args)

        await retrying(once, *args)

    @DBOS.workflow(name=name)
    async def workflow(*args: Any) -> None:
        await step(*args)
        if name == "delivery" and (task := asyncio.current_task()):
            # The lane is free once DBOS has recorded this return, and by itself it would not look again for a second.
            task.add_done_callback(lambda _: DBOS.wake_queue(DELIVERIES))
