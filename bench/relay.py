"""The yardstick for load.py: a bare aiohttp server that copies each frame to both players."""

import socket
from collections import defaultdict

from aiohttp import web

from seabattle.server.process.event_loop import new_event_loop

games: defaultdict[str, list[web.WebSocketResponse]] = defaultdict(list)


async def relay(request: web.Request) -> web.WebSocketResponse:
    player = web.WebSocketResponse(compress=False)
    await player.prepare(request)
    players = games[request.match_info["code"]]
    players.append(player)
    async for frame in player:
        for listener in players:
            await listener.send_str(frame.data)
    players.remove(player)
    return player


if __name__ == "__main__":
    app = web.Application()
    app.router.add_get("/api/games/{code}/ws", relay)
    listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    loop = new_event_loop()  # the same as the server's
    web.run_app(app, sock=listener, print=None, access_log=None, shutdown_timeout=1, loop=loop)
