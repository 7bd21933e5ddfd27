"""An encrypted connection to a Hookline server, as protocol/README.md describes it."""

import importlib
import struct
from typing import Any

import enet
import flatbuffers
from hookline.fb.Kind import Kind
from hookline.fb.Reason import Reason
from nacl import bindings as sodium
from nacl.signing import SigningKey, VerifyKey

PROTOCOL_VERSION = 1
PATIENCE_MS = 120_000
SERVICE_MS = 20


class LinkError(Exception):
    """The server refused a request, or is gone."""


def name_of(enumeration: type, value: int) -> str:
    return next((name for name, known in vars(enumeration).items() if known == value), str(value))


def table(name: str, /, **fields: Any) -> Any:
    """Makes the object that flatc generated for a table."""
    made = getattr(importlib.import_module(f"hookline.fb.{name}"), f"{name}T")()
    vars(made).update(fields)
    return made


def read(name: str, buffer: bytes) -> Any:
    """Opens a buffer whose root is the table of that name."""
    return getattr(importlib.import_module(f"hookline.fb.{name}"), name).GetRootAs(buffer)


def bytes_of(root: Any, field: str) -> bytes:
    return bytes(map(getattr(root, field), range(getattr(root, f"{field}Length")())))


def nonce(channel: int, number: int) -> bytes:
    return struct.pack("<IQ", channel, number)


class Link:
    def __init__(self, host: str, port: int, name: str, identity: SigningKey) -> None:
        self._host = enet.Host(None, 1, 2, 0, 0)
        self._peer = self._host.connect(enet.Address(host.encode(), port), 2, PROTOCOL_VERSION)
        self._receiving_key = self._sending_key = b""
        self._sent = 0
        self._expected = [0, 0]
        self._wait_for(enet.EVENT_TYPE_CONNECT)

        public, secret = sodium.crypto_kx_keypair()
        self.send("ClientHello", exchangeKey=public)
        hello = self.expect("ServerHello")
        # A client that crosses the internet should also compare this with the key it saw first.
        self.server_identity = bytes_of(hello, "Identity")
        theirs = bytes_of(hello, "ExchangeKey")
        keys = self.server_identity + public + theirs
        VerifyKey(self.server_identity).verify(
            b"hookline server" + keys, bytes_of(hello, "Signature"))
        self._receiving_key, self._sending_key = sodium.crypto_kx_client_session_keys(
            public, secret, theirs)

        proof = table("PlayerProof", name=name, identity=bytes(identity.verify_key),
                      signature=identity.sign(b"hookline player" + keys).signature)
        self.send("Login", players=[proof])
        self.expect("Welcome")

    def send(self, kind: str, /, **fields: Any) -> None:
        builder = flatbuffers.Builder()
        builder.Finish(table(kind, **fields).Pack(builder))
        self.send_body(kind, bytes(builder.Output()))

    def send_body(self, kind: str, body: bytes) -> None:
        """Sends on the reliable channel, which is all that strict mode needs."""
        message = bytes([getattr(Kind, kind)]) + body
        if self._sending_key:
            message = sodium.crypto_aead_chacha20poly1305_ietf_encrypt(
                message, None, nonce(0, self._sent), self._sending_key)
            self._sent += 1
        self._peer.send(0, enet.Packet(message, enet.PACKET_FLAG_RELIABLE))

    def receive(self) -> tuple[str, bytes]:
        """Waits for a message, and returns its kind and its body."""
        event = self._wait_for(enet.EVENT_TYPE_RECEIVE)
        message: bytes = event.packet.data
        if self._receiving_key:
            message = self._open(event.channelID, message)
        if message[0] == Kind.Refusal:
            raise LinkError(read("Refusal", message[1:]).Text().decode())
        return name_of(Kind, message[0]), message[1:]

    def expect(self, wanted: str) -> Any:
        """Skips messages until one of that kind."""
        while True:
            kind, body = self.receive()
            if kind == wanted:
                return read(kind, body)

    def close(self) -> None:
        self._peer.disconnect_now(Reason.Left)

    def _open(self, channel: int, packet: bytes) -> bytes:
        number = self._expected[channel]
        if channel == 1:  # Repeats are harmless here: a snapshot that is not newer is dropped.
            number += (int.from_bytes(packet[:2], "little") - number + 0x8000) % 0x10000 - 0x8000
            packet = packet[2:]
        self._expected[channel] = max(self._expected[channel], number + 1)
        return sodium.crypto_aead_chacha20poly1305_ietf_decrypt(
            packet, None, nonce(channel, number), self._receiving_key)

    def _wait_for(self, wanted: int) -> Any:
        # ENet resends only when it is called, and not while it waits.
        for _ in range(PATIENCE_MS // SERVICE_MS):
            event = self._host.service(SERVICE_MS)
            if event.type != enet.EVENT_TYPE_NONE:
                break
        if event.type == enet.EVENT_TYPE_DISCONNECT:
            raise LinkError(f"the connection closed: {name_of(Reason, event.data)}")
        if event.type != wanted:
            raise LinkError("the server fell silent")
        return event
