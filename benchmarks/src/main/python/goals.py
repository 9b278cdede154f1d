"""The work that has a goal. Each section takes a shell and an effort, and yields its rows."""
import json
import re
from dataclasses import dataclass

import checks
import fabrics
from checks import ours, theirs
from programs import IBMAD, JAVA, PEER, RELEASE, SCRIPTS, TARGET, Command, require
from table import Row

AGENT_US = 200
RADIX = 40
NODES_AND_CABLES = checks.lines_starting("Switch", "Ca", "[")


@dataclass
class Effort:
    """A trial divides the fabrics and the repeats by 50. It shows that the benchmark works, and nothing about speed."""
    is_trial: bool

    def __call__(self, amount):
        return max(1, amount // 50) if self.is_trial else amount


def jmh(shell, effort, *names):
    """For each benchmark, the nanoseconds and the bytes allocated of every iteration of every fork."""
    period = f"{effort(500)}ms"
    shell.run(*JAVA, "org.openjdk.jmh.Main", *names, "-bm", "avgt", "-tu", "ns", "-f", effort(3), "-wi", effort(4),
              "-w", period, "-i", effort(4), "-r", period, "-prof", "gc", "-foe", "true", "-rf", "json", "-rff", "jmh.json")
    nanos, allocated = {}, {}
    for result in json.loads((shell.folder / "jmh.json").read_text()):
        name = result["benchmark"].rpartition(".")[2]
        nanos[name] = sum(result["primaryMetric"]["rawData"], [])
        # JMH's own few bytes show as a fraction of one.
        allocated[name] = list(map(int, sum(result["secondaryMetrics"]["gc.alloc.rate.norm"]["rawData"], [])))
    return nanos, allocated


def codec(shell, effort):
    nanos, allocated = jmh(shell, effort, "pmaGet", "portCounters", "portInfo")
    peer = shell.samples(PEER, "codec")
    yield Row("Encode a PMA Get into the send buffer", nanos["pmaGet"], "libibmad", peer["pmaGet"], "ns", faster=5)
    yield Row("Allocated for that", allocated["pmaGet"], unit="bytes", limit=0)
    yield Row("Decode PortCounters", nanos["portCounters"], "libibmad", peer["portCounters"], "ns", faster=14)
    yield Row("Decode PortInfo", nanos["portInfo"], "libibmad", peer["portInfo"], "ns", faster=8)


def counters(shell, effort):
    size = fabrics.write(shell, "fat-tree", effort(2000), RADIX)
    with fabrics.on_ibsim(shell, AGENT_US) as fabric:
        fabrics.write_ports(fabric, size)
        get, peer_get = [], []
        # In turns, since the two differ by less than a machine drifts.
        for _ in range(effort(3)):
            get += fabric.library("OnFabric", "get", "ports")["get"]
            peer_get += fabric.samples(PEER, "get", "ports")["get"]
        yield Row("One blocking Get", get, "libibmad", peer_get, "us", at_most=1.03)

        work, sweep = "Both counter attributes of every port, warm", fabric.library("OnFabric", "sweep", "ports")["sweep"]
        yield Row(work, sweep, "a libibmad loop", fabric.samples(PEER, "sweep", "ports")["sweep"], faster=36)
    yield Row(work, sweep, "OpenSM's poller", poller(shell, size), faster=3)


def poller(shell, size):
    """The poller also reads port 0 and the unlinked ports of each switch, so its times are scaled to our MADs."""
    bursts = re.findall(r"mads=(\d+) ms=([\d.]+)", shell.run(SCRIPTS / "perfmgr-sweep", fabrics.FILE)[0])
    mads = 2 * (size.nodes + size.switches * RADIX)
    require(bursts and all(int(sent) == mads for sent, _ in bursts), f"OpenSM's sweeps were not {mads} MADs: {bursts}")
    return [float(millis) * 2 * size.ports / mads for _, millis in bursts]


def commands(shell, effort):
    size = fabrics.write(shell, "fat-tree", effort(2000), RADIX)
    with fabrics.on_ibsim(shell, AGENT_US) as fabric:
        def row(line, is_right, peer, peer_is_right, goal, same=None):
            times = fabric.race(ours(line, is_right), theirs(peer, peer_is_right), turns=effort(5), same=same)
            return Row(f"`{line}`", times[0], f"`{peer}`", times[1], faster=goal)

        yield row("ibnetdiscover", checks.topology(size), "ibnetdiscover -o 16", checks.topology(size), 2.5, NODES_AND_CABLES)
        # This is not timed. It fails if anything else is incomplete, however the report words that.
        fabric.time(ours(f"health --json --skip {','.join(checks.UNSERVED)}", checks.prints('"complete":true', statuses=(0, 1))))
        yield row("health", checks.health(size), "ibqueryerrors -o 16", checks.error_scan(size), 3)
        yield row("dump_fts -n", checks.tables(size), "dump_fts -n", checks.tables(size), 7, checks.lines_starting("0x"))


def ber(shell, effort):
    times = shell.library("BitErrorsOnTestKit", PEER, effort(2000))
    yield Row("BER of every port, warm, on the test kit", times["ber"], "a libibmad loop", times["loop"], faster=30)


def scrape(shell, effort):
    size = fabrics.write(shell, "fat-tree", effort(4000), RADIX)
    with fabrics.on_ibsim(shell, AGENT_US) as fabric:
        yield Row(f"A scrape of {size.ports:,} ports, in a heap of 256 MiB", fabric.scrapes(IBMAD, size.ports, effort(9), "-Xmx256m"),
                  f"the exporter of {RELEASE.parent.name}", fabric.scrapes(RELEASE, size.ports, effort(5)), faster=10)


def monitor(shell, effort):
    size = fabrics.write(shell, "fat-tree", effort(2000), RADIX)
    with fabrics.on_ibsim(shell, AGENT_US) as fabric:
        fabrics.write_ports(fabric, size)
        cpu = fabric.library("OnFabric", "monitor", "ports")
    yield Row("A monitor's sweep, in CPU time", cpu["monitor.cpu"], "a plain `CounterSweep`", cpu["sweep.cpu"], at_most=1.5)


def snapshot(shell, effort):
    size = fabrics.write(shell, "fat-tree", effort(10000), RADIX)
    shell.run(IBMAD, f"--sim={fabrics.FILE}", "snapshot", "snapshot")
    shell.run(IBMAD, "simulate", fabrics.FILE, "--", "ibnetdiscover", "-o", 16, "--cache", "cache")
    times = shell.race(ours("ibnetdiscover -i snapshot", checks.topology(size)),
                       theirs("ibnetdiscover --load-cache cache", checks.topology(size)), turns=effort(9), same=NODES_AND_CABLES)
    yield Row(f"`ibnetdiscover -i` of a snapshot of {effort(10000):,} hosts", times[0], "`ibnetdiscover --load-cache`", times[1], faster=1)


def start(shell, effort):
    fabrics.write(shell, "fat-tree", 40, RADIX)
    empty = Command([JAVA[0], "-cp", TARGET / "classes", "io.ibmad.benchmarks.Empty"], lambda _, status: status == 0)
    with fabrics.on_ibsim(shell, AGENT_US) as fabric:
        times = fabric.race(ours("perfquery 2 1", checks.prints(r"^PortXmitData:\.+\d")), empty, turns=effort(31))
    yield Row("One-port `perfquery`, from the archive", times[0], "an empty Java program", times[1], at_most=4)
