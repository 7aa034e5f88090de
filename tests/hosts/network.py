"""Computers as Linux network namespaces, and the cables, tunnels and routers between them."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent.parent


@cache
def namespaces_work():
    tools = sys.platform == "linux" and all(map(shutil.which, ("ip", "unshare", "nsenter")))
    return tools and os.geteuid() == 0 and subprocess.run(["unshare", "-n", "true"]).returncode == 0


def needs(*tools):
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        pytest.skip(f"needs {', '.join(missing)}")


def wait_for(condition, seconds=60, explain=str):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s. {explain()}"
        time.sleep(0.02)
    return result


class Program:
    """A running process. Each JSON line that it prints is kept, with the time under "at"."""

    def __init__(self, command, folder, on_event=None):
        self.errors = folder / f"stderr-{secrets.token_hex(4)}.txt"
        self.events, self.lines = [], []
        with self.errors.open("w") as errors:
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, text=True, cwd=folder
            )
        self._reader = threading.Thread(target=self._read, args=(on_event,))
        self._reader.start()

    def tell(self, value):
        os.write(self.process.stdin.fileno(), json.dumps(value).encode() + b"\n")

    def expect(self, event, seconds=60):
        def arrived():
            ended = not self._reader.is_alive()
            found = next((each for each in self.events if each.get("event") == event), None)
            assert found or not ended, f"it ended with no {event!r}. {self.explain()}"
            return found

        return wait_for(arrived, seconds, self.explain)

    def finish(self, seconds=60):
        self._reader.join(seconds)
        assert not self._reader.is_alive(), f"still running after {seconds} s. {self.explain()}"
        assert "Traceback" not in self.errors.read_text(), self.explain()
        return self.process.wait()

    def explain(self):
        return f"{self.process.args[3:]} printed {self.lines[-2:]} and {self.errors.read_text()[-2000:]!r}"

    def stop(self):
        self.process.kill()
        self._reader.join()
        self.process.__exit__(None, None, None)

    def _read(self, on_event):
        for line in self.process.stdout:
            self.lines.append(line)
            if line.startswith("{") and line.rstrip().endswith("}"):
                self.events.append({**json.loads(line), "at": time.monotonic()})
                if on_event:
                    on_event(self, self.events[-1])


class Computer:
    def __init__(self, network, loopback=True):
        self.network = network
        # The namespace lives as long as this process, which ends with our end of its pipe.
        holder = self._holder = Program(["unshare", "-n", "sh", "-c", "echo; exec cat"], network.folder)
        network.callback(holder.stop)
        wait_for(lambda: holder.lines)
        self.pid = holder.process.pid
        self.name = f"pc{self.pid}"
        if loopback:
            self.run("ip link set lo up")

    def command(self, *words):
        return ["nsenter", f"--net=/proc/{self.pid}/ns/net", "--", *map(str, words)]

    def run(self, *lines, stdin=None):
        done = subprocess.run(
            self.command("sh", "-ec", "\n".join(lines)), input=stdin, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def start(self, *words, on_event=None):
        program = Program(self.command(*words), self.network.folder, on_event)
        self.network.callback(program.stop)
        return program

    def firewall(self, *rules):
        """Lets in only replies, loopback and what the rules accept."""
        needs("nft")
        accepted = "".join(f"{rule} accept\n" for rule in ("ct state established,related", "iif lo", *rules))
        chain = f"chain input {{ type filter hook input priority 0; policy drop\n{accepted}}}"
        self.run("nft -f -", stdin=f"table inet wall {{\n{chain}\n}}")

    def drop_packets_over(self, size):
        """On their way in, telling nobody, as some VPNs do."""
        needs("nft")
        # Otherwise the kernel hands over many packets as one.
        self.run("ip link set eth0 gso_max_segs 1")
        chain = f"chain input {{ type filter hook input priority 0; iif eth0 meta length > {size} drop; }}"
        self.run("nft -f -", stdin=f"table inet narrow {{\n{chain}\n}}")

    def add_bridges(self, count, with_containers=False):
        """Their names give nothing away."""
        for number in range(count):
            self.run(
                f"ip link add net{number} up type bridge",
                f"ip address add 172.{16 + number // 2}.{number}.1/24 dev net{number}",
                *[
                    f"ip link add port{number} up master net{number} type veth peer name inner{number}",
                    f"ip link set inner{number} addrgenmode none; ip link set inner{number} up",
                ]
                * with_containers,
            )


class Switch(Computer):
    def __init__(self, network):
        super().__init__(network)
        for bridge in ("main", "spare"):
            self.run(f"ip link add {bridge} up type bridge mcast_snooping 0")

    def plug(self, computer, address=None, device="eth0"):
        self.run(
            f"ip link add {computer.name} type veth peer name {device} netns {computer.pid}",
            f"ip link set {computer.name} master main up",
        )
        computer.run(f"ip link set {device} up")
        if address:
            computer.run(f"ip address add {address} dev {device}" + " nodad" * (":" in address))
        return computer

    def computers(self, count, pattern="10.77.0.{}/24"):
        return [self.plug(self.network.computer(), pattern.format(number + 1)) for number in range(count)]

    def cut(self, computer):
        """Packets vanish, and neither end is told."""
        self.run(f"ip link set {computer.name} nomaster")

    def mend(self, *computers):
        self.run(*(f"ip link set {each.name} master main" for each in computers))

    def split_off(self, *computers):
        self.run(*(f"ip link set {each.name} master spare" for each in computers))

    def isolate(self, *computers):
        """They still reach everyone but each other."""
        self.run(*(f"ip link set {each.name} type bridge_slave isolated on" for each in computers))

    def degrade(self, computer, milliseconds, loss_percent):
        """Delays and loses packets in each direction, without needing netem in the kernel."""
        needs("vde_switch", "wirefilter")
        near, far, bridge = (f"{kind}{computer.pid}" for kind in ("near", "far", "br"))
        self.run(
            f"ip link add {bridge} up type bridge mcast_snooping 0",
            *(f"ip tuntap add {tap} mode tap" for tap in (near, far)),
            *(f"ip link set {port} master {bridge} up" for port in (near, computer.name)),
            f"ip link set {far} master main up",
        )
        hub = self.network.folder / near
        self.start("vde_switch", "--hub", "--tap", near, "--sock", hub)
        wait_for((hub / "ctl").exists)
        self.start("wirefilter", "-v", f"{hub}:tap://{far}", "-d", milliseconds, "-l", loss_percent)
        wait_for(lambda: "NO-CARRIER" not in self.run(f"ip link show {far}"))


class Network(ExitStack):
    """Everything made through it is ended when it closes."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder

    def computer(self, loopback=True):
        return Computer(self, loopback)

    def switch(self):
        return Switch(self)

    def home_behind_nat(self, internet, number, size):
        """Computers at 192.168.1.x, as in every home, behind a router that lets nothing in."""
        router, home = self.computer(), self.switch()
        internet.plug(router, f"10.77.0.{number}/24", "wan")
        home.plug(router, "192.168.1.254/24", "lan")
        router.firewall()
        rules = 'chain out { type nat hook postrouting priority 100; oif "wan" masquerade random; }'
        router.run(
            "echo 1 > /proc/sys/net/ipv4/ip_forward", "nft -f -", stdin=f"table ip nat {{\n{rules}\n}}"
        )
        computers = home.computers(size, "192.168.1.{}/24")
        for computer in computers:
            computer.run("ip route add 10.77.0.0/24 via 192.168.1.254")
        return computers

    def wireguard(self, size):
        """Computers at 100.64.0.x that can exchange nothing but the tunnel's packets."""
        needs("wireguard-go", "wg")
        computers, publics = self.switch().computers(size), []
        for number, computer in enumerate(computers, 1):
            device, key = f"wg{computer.pid}", self.folder / f"key{computer.pid}"
            computer.firewall("udp dport 51820", f"iifname {device}")
            tunnel = computer.start("wireguard-go", "-f", device)
            # Ended gently, it removes its control socket.
            self.callback(lambda tunnel=tunnel: (tunnel.process.terminate(), tunnel.process.wait(10)))
            wait_for(lambda computer=computer, device=device: device in computer.run("wg show interfaces"))
            publics.append(computer.run(f"umask 077; wg genkey | tee {key} | wg pubkey").strip())
            computer.run(
                f"wg set {device} listen-port 51820 private-key {key}",
                f"ip address add 100.64.0.{number}/24 dev {device}",
                f"ip link set {device} up",
            )
        for computer, own in zip(computers, publics, strict=True):
            for number, public in enumerate(publics, 1):
                if public != own:
                    peer = f"peer {public} endpoint 10.77.0.{number}:51820 allowed-ips 100.64.0.{number}/32"
                    computer.run(f"wg set wg{computer.pid} {peer}")
        return computers
