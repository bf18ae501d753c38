import asyncio
import os
import time

from seabattle.core.errors import Refusal
from seabattle.server.costs.payer import PAYER, Payer
from seabattle.server.costs.workers import Workers


async def test_a_job_of_another_kind_passes_the_queue():
    workers = Workers(1)
    queue = [asyncio.create_task(workers.run(time.monotonic_ns)) for _ in range(20)]
    await asyncio.sleep(0)
    other = await workers.run(time.monotonic_ns, kind="other")
    assert sum(ran < other for ran in await asyncio.gather(*queue)) <= 2
    await workers.close()


async def test_the_waiting_jobs_of_a_payer_who_has_gone_never_run(tmp_path):
    workers, payer = Workers(1), Payer("192.0.2.1")

    async def job(name):
        PAYER.set(payer)
        await workers.run(os.mkdir, tmp_path / name)

    jobs = [asyncio.create_task(job(str(number))) for number in range(20)]
    await asyncio.sleep(0)
    payer.stop(Refusal("unreachable", "Gone."))
    outcomes = await asyncio.gather(*jobs, return_exceptions=True)
    await workers.run(os.getpid)
    assert [outcome and outcome.code for outcome in outcomes] == [None] + ["unreachable"] * 19
    assert ([path.name for path in tmp_path.iterdir()], workers.waiting) == (["0"], 0)
    await workers.close()


async def test_a_worker_imports_nothing_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "signal.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    workers = Workers(1)
    assert await workers.run(os.getpid) != os.getpid()
    assert "PYTHONSAFEPATH" not in os.environ  # a bot started later may need its own folder
    await workers.close()
