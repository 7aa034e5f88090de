"""Announces or browses with net/ alone, printing what happens as JSON lines. Only ever run in a namespace."""

import asyncio
import errno
import json
import socket
import sys

from crypto.signing import SigningKey
from net.discovery import Announcer, Browser
from net.finding import locate
from net.mesh import Mesh, MeshEvents
from net.settings import MeshSettings, extent


def report(event, **details):
    print(json.dumps({"event": event, **details}), flush=True)


def notice(sentence):
    report("notice", text=sentence)


async def announce(name, bind=None):
    """Each line of input is a new name, and null closes the table."""
    mesh = Mesh(SigningKey.generate(), MeshEvents(), MeshSettings(bind))
    await mesh.open()
    announcer = Announcer(mesh, notice)
    contact = mesh.invite().contact
    hosts = [address.host for address in contact.addresses]
    report("open", invite=str(mesh.invite()), addresses=hosts, extent=extent(contact))
    while name is not None:
        announcer.announce(name, "dice")
        name = json.loads(await asyncio.to_thread(sys.stdin.readline))
    await announcer.close()
    await mesh.close()


async def browse(bind=None):
    def changed(tables):
        addresses = [each.host for table in tables for each in table.invite.contact.addresses]
        report("tables", labels=[table.label for table in tables], addresses=addresses)

    await Browser(changed, notice, bind=bind).start()
    report("browsing")
    await asyncio.to_thread(sys.stdin.readline)


async def browse_as_on_macos():
    """There, an IPv6 socket cannot join an IPv4 group."""

    def setsockopt(sock, level, option, *value):
        if (sock.family, level, option) == (socket.AF_INET6, socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP):
            raise OSError(errno.EINVAL, "Invalid argument")
        super(socket.socket, sock).setsockopt(level, option, *value)

    socket.socket.setsockopt = setsockopt
    await browse()


async def join(where):
    mesh = Mesh(SigningKey.generate(), MeshEvents(), MeshSettings())
    await mesh.join(await locate(where))
    report("joined")
    await mesh.close()


async def hog_the_port():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as hog:
        hog.bind(("", 5353))
        report("hogging")
        sys.stdin.readline()


if __name__ == "__main__":
    asyncio.run(globals()[sys.argv[1]](*sys.argv[2:]))
