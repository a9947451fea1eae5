"""Length-prefixed messages over a pair of pipes."""

from collections.abc import Callable
from typing import IO

import msgspec

from mlkata.child.messages import Call, Message

MAX_MESSAGE_BYTES = 64 * 2**20

_decoder: msgspec.msgpack.Decoder[Message] = msgspec.msgpack.Decoder(Message)


class ChannelError(Exception):
    """The other side sent something that is not a message."""


class Channel:
    def __init__(self, reader: IO[bytes], writer: IO[bytes]) -> None:
        self.reader = reader
        self.writer = writer

    def send(self, message: Message) -> None:
        body = msgspec.msgpack.encode(message)
        self.writer.write(len(body).to_bytes(8) + body)
        self.writer.flush()

    def receive(self) -> Message:
        size = int.from_bytes(self._read(8))
        if size > MAX_MESSAGE_BYTES:
            raise ChannelError(f"it passes the limit of {MAX_MESSAGE_BYTES >> 20} MB")
        try:
            return _decoder.decode(self._read(size))
        except (ValueError, RecursionError) as error:
            raise ChannelError("it is malformed") from error

    def ask(self, request: Message, answer: Callable[[Call], Message]) -> Message:
        """Send a request and answer the calls that come back until its reply does."""
        self.send(request)
        while isinstance(message := self.receive(), Call):
            self.send(answer(message))
        return message

    def _read(self, size: int) -> bytes:
        data = self.reader.read(size)
        if len(data) < size:
            raise EOFError
        return data
