import asyncio
import os
import time

from seabattle.server.workers import Workers


async def test_an_urgent_job_passes_the_queue():
    workers = Workers(1, most_waiting=100)
    queue = [asyncio.create_task(workers.run(time.monotonic_ns)) for _ in range(20)]
    await asyncio.sleep(0)
    urgent = await workers.run(time.monotonic_ns, urgent=True)
    assert sum(ran < urgent for ran in await asyncio.gather(*queue)) <= 2
    await workers.close()


async def test_a_worker_imports_nothing_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "signal.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    workers = Workers(1, most_waiting=1)
    assert await workers.run(os.getpid) != os.getpid()
    assert "PYTHONSAFEPATH" not in os.environ  # a bot started later may need its own folder
    await workers.close()
