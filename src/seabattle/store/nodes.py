"""The register of the nodes that share a database, each with the time of its last beat."""

import secrets

from seabattle.store.database import Database

_PEERS_LINGER = 30.0


class Nodes:
    def __init__(self, db: Database) -> None:
        self._db = db
        self.own = secrets.token_hex(8)

    async def beat(self) -> None:
        """Record that this node is alive, and find out whether any other is."""
        ((peers,),) = await self._db.write(
            f"INSERT INTO seabattle_nodes VALUES ($1, {self._db.NOW}) "
            "ON CONFLICT (node) DO UPDATE SET seen = excluded.seen RETURNING (SELECT count(*) "
            f"FROM seabattle_nodes n WHERE n.node <> $1 AND n.seen > {self._db.NOW} - $2)",
            self.own,
            _PEERS_LINGER,
        )
        self._db.has_peers = bool(peers)

    async def forget_dead(self) -> None:
        """Delete the nodes that have been silent for an hour, and their rows of presence."""
        await self._db.write(f"DELETE FROM seabattle_nodes WHERE seen < {self._db.NOW} - 3600")
        await self._db.write(
            "DELETE FROM seabattle_attendance WHERE node NOT IN (SELECT node FROM seabattle_nodes)"
        )
