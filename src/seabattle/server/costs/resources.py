"""All that a node shares out."""

from seabattle.server.costs.descriptors import Descriptors
from seabattle.server.costs.disk import Disk
from seabattle.server.costs.loop_time import LoopTime
from seabattle.server.costs.memory import Memory
from seabattle.server.costs.pools import Pools
from seabattle.server.settings import Limits


class Resources:
    def __init__(self, limits: Limits, open_files: int) -> None:
        self.loop = LoopTime()
        self.memory = Memory(limits.memory_per_address)
        self.pools = Pools()
        self.disk = Disk(limits.disk_per_minute)
        self.descriptors = Descriptors(limits, open_files)
