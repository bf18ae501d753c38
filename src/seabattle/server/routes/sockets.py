"""A WebSocket as a seat: a hello, then commands in and views out."""

import asyncio
import sys
import time

import msgspec
from aiohttp import WSMessage, WSMsgType, web
from aiohttp.http_websocket import WSMessageTextBytes

from seabattle.core import wire
from seabattle.core.commands import Command, Fire, Rematch, Say
from seabattle.core.errors import Refusal
from seabattle.server.costs.loop_time import Kind
from seabattle.server.node import NODE, Node, paying_transport
from seabattle.server.process.collector import drop_tracebacks
from seabattle.server.rooms.connection import Connection
from seabattle.server.rooms.room import Room
from seabattle.server.settings import MAX_REQUEST

routes = web.RouteTableDef()


class Ping(msgspec.Struct, tag="ping"):
    pass


class Arrive(msgspec.Struct, tag="arrive"):
    pass


class _Identified(msgspec.Struct):
    id: wire.CommandId | None = None


_ids = msgspec.json.Decoder(_Identified)
_hellos = msgspec.json.Decoder(wire.Hello)
_frames: msgspec.json.Decoder[Command | Ping | Arrive]
_frames = msgspec.json.Decoder(Command | Ping | Arrive)
_PONG = wire.encode({"type": "pong"})
_DATA = (WSMsgType.TEXT, WSMsgType.BINARY)
_FRAMES = (*_DATA, WSMsgType.PING, WSMsgType.PONG)
_LONGEST_MOVE = 200  # bytes, enough for a preset's salvo or a line of chat
_HELD = 4  # bytes for each of a frame, with its command, while that waits
_NEW_SECONDS = 2
_LONGER_THAN_A_TOKEN = 100

Frame = WSMessage | WSMessageTextBytes


@routes.get("/api/games/{code}/ws", allow_head=False)
async def connect(request: web.Request) -> web.StreamResponse:
    node, transport = request.app[NODE], paying_transport()
    socket: web.WebSocketResponse[bool] = web.WebSocketResponse(
        timeout=2,
        autoclose=False,  # aiohttp would answer these frames without taking turns
        autoping=False,
        compress=False,  # deflate takes 100 KB a socket
        max_msg_size=MAX_REQUEST + 1,  # the first size that aiohttp refuses
        writer_limit=sys.maxsize,  # never wait for a reader: `Connection` bounds the backlog
        decode_text=False,
    )
    is_ascii = request.headers.get("Sec-WebSocket-Key", "").isascii()  # or aiohttp raises
    if not (is_ascii and socket.can_prepare(request)):
        raise Refusal("bad_message.not_a_socket")
    transport.become_socket(len(request.headers))
    connection = Connection(socket, transport)
    node.sockets[connection] = request.app
    try:
        await socket.prepare(request)
        token = await _token_in_hello(node, connection)
        async with node.visit(request, token) as (room, connection.seat):
            node.resources.descriptors.note_hello(transport)
            await room.note_arrivals(connection)  # first, so that its first view shows it
            room.admit(connection)
            node.rooms.peers.note_headcount(room.table.code)
            try:
                await _take_commands(node, room, connection)
            finally:
                room.release(connection)
                node.rooms.peers.note_headcount(room.table.code)
    except Refusal as refusal:
        await connection.send(_error(refusal))
    except ConnectionError:
        if not socket.prepared:
            return web.Response(status=400)  # gone already, so this reaches nobody
    finally:
        del node.sockets[connection]
        node.resources.descriptors.note_use(transport)
    await connection.close()
    drop_tracebacks(socket.exception())
    return socket


async def _token_in_hello(node: Node, connection: Connection) -> str | None:
    seconds = node.settings.limits.hello_seconds
    try:
        async with asyncio.timeout(seconds):
            frame = await _receive(node, connection)
    except TimeoutError:
        raise Refusal("too_slow.hello", seconds=seconds) from None
    if frame is None:
        raise ConnectionResetError
    hello = wire.decode(_text(frame), _hellos, "The first frame, which must be a hello,")
    connection.transport.handled(_wire_size(frame))
    connection.says_arrive = hello.says_arrive
    if hello.id is not None:  # by this a client knows that the server answers ids
        await connection.send(wire.encode(wire.Done(hello.id)))
    return hello.token and hello.token[:_LONGER_THAN_A_TOKEN]


async def _receive(node: Node, connection: Connection) -> Frame | None:
    """The next frame of data, once it is the connection's turn. None when the socket closes."""
    while (frame := await connection.socket.receive()).type in _FRAMES:
        loop = node.resources.loop
        if not loop.is_free():
            await loop.turn(_kind(connection, len(frame.data)))
        if frame.type in _DATA:
            return frame
        if frame.type == WSMsgType.PING:
            await connection.wait_until_ready()
            await connection.send(frame.data, WSMsgType.PONG)
        connection.transport.handled(_wire_size(frame))
    if frame.type == WSMsgType.ERROR:
        drop_tracebacks(frame.data)
    elif frame.type == WSMsgType.CLOSE:
        await node.turn(0)
    return None


def _kind(connection: Connection, size: int) -> Kind:
    if size > _LONGEST_MOVE:
        return "bulk"
    if connection.seat is None:
        return "request"
    return "move" if time.monotonic() - connection.opened_at > _NEW_SECONDS else "first move"


async def _take_commands(node: Node, room: Room, connection: Connection) -> None:
    obeyed = False
    key = object()  # the rate keeps it for a while, and must not keep the connection
    while frame := await _receive(node, connection):
        connection.transport.handled(size := _wire_size(frame))
        if size > _LONGEST_MOVE:
            connection.transport.hold(_HELD * size)
        changed, reply = await _answer(node, room, connection, frame)
        del frame  # or it would be kept until the next one comes
        connection.transport.let_go()
        if reply is not None:
            await connection.wait_until_ready()
            await node.rooms.delivery.bring_up_to_date(room, connection)  # earlier commands first
            await connection.send(reply)
            # A flood of frames that change nothing is read slowly. One after each command is
            # free, because a client may use a ping as its receipt.
            if not (changed or obeyed) and (wait := node.refusals.book(key)):
                await asyncio.sleep(wait)
            connection.transport.check()
        obeyed = changed


async def _answer(
    node: Node, room: Room, connection: Connection, frame: Frame
) -> tuple[bool, bytes | None]:
    """Whether the frame was a command that has now been carried out, and the reply to it."""
    id = None
    try:
        id = wire.decode(_text(frame), _ids, "The command").id  # first, for any refusal to carry
        command = wire.decode(_text(frame), _frames, "The command")
        if isinstance(command, Ping):
            return False, _PONG
        if (seat := connection.seat) is None:
            raise Refusal("spectator")
        if isinstance(command, Arrive):
            is_new = seat in room.table.game.awaited
            await room.table.arrive(seat)
        elif is_new := not room.table.has_done(seat, id):
            if isinstance(command, Say) or (isinstance(command, Rematch) and not command.accept):
                node.messages.spend((room.table.code, seat))
            elif isinstance(command, Rematch):
                node.games.spend(connection.transport.address)
            await room.table.submit(seat, command, id, room.claim_at, not connection.says_arrive)
            node.counts["turns"] += isinstance(command, Fire)
    except Refusal as refusal:
        node.counts["refusals"] += 1
        return False, _error(refusal, id)
    return is_new, None if id is None else wire.encode(wire.Done(id))


def _text(frame: Frame) -> bytes:
    if frame.type != WSMsgType.TEXT:
        raise Refusal("bad_message.binary")
    text: bytes = frame.data
    return text


def _wire_size(frame: Frame) -> int:
    size = len(frame.data)
    return size + (6 if size < 126 else 8 if size < 65_536 else 14)


def _error(refusal: Refusal, id: str | None = None) -> bytes:
    drop_tracebacks(refusal)
    return wire.encode(wire.error_of(refusal, id))
