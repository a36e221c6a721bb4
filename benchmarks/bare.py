"""The least that the same stack can do for a request: commit one row to the file named."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import uvicorn
from litestar import Litestar, post
from litestar.params import JSONBody

from rollbook.features.registry import FEATURES
from rollbook.store.database import Database
from rollbook.web.server import listen

thread = ThreadPoolExecutor(1)
database = thread.submit(Database, Path(sys.argv[1]), FEATURES.schema).result()
thread.submit(database.run, "CREATE TABLE bare (line)").result()


@post("/api/commands", status_code=200)
async def commit(data: JSONBody[dict[str, str]]) -> dict[str, int]:
    def insert():
        with database.transaction(write=True):
            return database.run("INSERT INTO bare VALUES (?)", data["line"]).lastrowid

    return {"entry": await asyncio.get_running_loop().run_in_executor(thread, insert)}


listener = listen("127.0.0.1", 0)
print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
config = uvicorn.Config(
    Litestar([commit], logging_config=None), access_log=False, log_level="warning"
)
uvicorn.Server(config).run([listener])
