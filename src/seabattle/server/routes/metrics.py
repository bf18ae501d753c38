"""`/metrics`, for Prometheus."""

from collections.abc import Iterator

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from seabattle.server.node import NODE, Node

routes = web.RouteTableDef()

_COUNTERS = {
    "games": "Games created, rematches and tournaments' aside.",
    "tournaments": "Tournaments created.",
    "turns": "Turns fired over WebSockets.",
    "refusals": "Requests and commands refused.",
}


class _NodeCollector(Collector):
    def __init__(self, node: Node) -> None:
        self._node = node

    def collect(self) -> Iterator[Metric]:
        node = self._node
        yield GaugeMetricFamily("seabattle_connections", "WebSockets.", len(node.sockets))
        yield GaugeMetricFamily("seabattle_games_in_memory", "Games held.", len(node.rooms.loaded))
        yield GaugeMetricFamily(
            "seabattle_jobs", "Jobs for the workers.", node.resources.pools.waiting
        )
        yield GaugeMetricFamily("seabattle_damaged", "Damaged games.", len(node.store.db.damage))
        memory = node.resources.memory
        yield GaugeMetricFamily("seabattle_charged_bytes", "Memory held by clients.", memory.total)
        yield CounterMetricFamily("seabattle_evictions", "Memory taken back.", memory.evictions)
        for name, meaning in _COUNTERS.items():
            yield CounterMetricFamily(f"seabattle_{name}", meaning, node.counts[name])


@routes.get("/metrics")
async def show_metrics(request: web.Request) -> web.Response:
    body = generate_latest(_NodeCollector(request.app[NODE])) + generate_latest(REGISTRY)
    return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})
