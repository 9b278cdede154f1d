"""The work that has a goal."""
import json
import os
import re
import statistics
import subprocess
import sys
from pathlib import Path

from measure import IBMAD, JAVA, SCRIPTS, TARGET, command_ms, ibmad_ms, libibmad, library, run, tool, write_ports
from table import limit, row


def codec():
    run(*JAVA, "org.openjdk.jmh.Main", "-bm", "avgt", "-tu", "ns", "-f", 1, "-wi", 4, "-w", "1s", "-i", 5, "-r", "1s",
        "-prof", "gc", "-foe", "true", "-rf", "json", "-rff", "jmh.json")
    jmh = {result["benchmark"].rsplit(".", 1)[1]: result for result in json.loads(Path("jmh.json").read_text())}
    peer = libibmad("codec")
    for name, work, goal in (("pmaGet", "Encode a PMA Get into the send buffer", 5),
                             ("portCounters", "Decode all of PortCounters", 5),
                             ("portInfo", "Decode all of PortInfo", 8),
                             ("sweepMad", "The engine's work for one MAD of a sweep", None)):
        row(work, jmh[name]["primaryMetric"]["score"], peer=goal and ("libibmad", peer[name]), goal=goal, unit="ns")
    for name, work in (("pmaGet", "Allocated to encode a PMA Get"), ("sweepMad", "Allocated for one MAD of a sweep")):
        limit(work, int(jmh[name]["secondaryMetrics"]["gc.alloc.rate.norm"]["score"]), "bytes", 0)


def start():
    empty = "An empty Java program", command_ms(JAVA[0], "-cp", TARGET / "classes", "io.ibmad.benchmarks.Empty",
                                                seconds=2)
    for words in ("perfquery 2 1", "--sim perfquery 2 1"):
        row(f"`{words}`", command=ibmad_ms(words, seconds=3), peer=empty, goal=1 / 5)
    row("`perfquery --json 2 1`", command=ibmad_ms("perfquery --json 2 1"))
    for words in ("ibstat", "perfquery 2 1", "smpquery portinfo 2 1", "sminfo", "saquery NR 2"):
        row(f"`{words}`", command=ibmad_ms(words), peer=tool(words, seconds=0.2))


def counters():
    write_ports()
    # In turns, since the two differ by less than a machine drifts.
    turns = [(library("OnFabric", "get", "ports")["get"], libibmad("get", "ports")["get"]) for _ in range(3)]
    ours, theirs = map(statistics.median, zip(*turns))
    row("One blocking Get", ours, peer=("libibmad", theirs), goal=1 / 1.1, unit="us")

    sweep, work = library("OnFabric", "sweep", "ports"), "Both counter attributes of every port"
    row(work, sweep["sweep"], peer=("libibmad loop", libibmad("sweep", "ports")["sweep"]), goal=36)
    poller = run(SCRIPTS / "perfmgr-sweep", "fabric.topo", env={**os.environ, "LD_PRELOAD": ""}).stdout
    row(work, sweep["sweep"], goal=3,
        peer=("OpenSM's poller", statistics.median(map(float, re.findall(r"ms=([\d.]+)", poller)))))
    limit("Queued at one agent in a sweep", sweep["deepest_agent_queue"], "MADs", 2)
    limit("Allocated for a whole sweep of 24,000 MADs", sweep["sweep.bytes"], "bytes", 2000)
    cpu = library("OnFabric", "monitor", "ports")
    row("A monitor's sweep, in CPU time", cpu["monitor.cpu"], peer=("a `CounterSweep`", cpu["sweep.cpu"]), goal=1 / 1.5)


def discovery():
    write_ports()
    warm, ibnetdiscover = library("OnFabric", "discover", "ports")["discover"], tool("ibnetdiscover")
    row("Discovery", warm, peer=ibnetdiscover, goal=8)
    row("Discovery", warm, peer=tool("ibnetdiscover -o 16", seconds=4), goal=3.5)
    row("`ibnetdiscover`", command=ibmad_ms("ibnetdiscover", seconds=4), peer=ibnetdiscover, goal=3)
    row("`dump_fts -n`", command=ibmad_ms("dump_fts -n", seconds=4), peer=tool("dump_fts -n"), goal=3)
    row("`health`", command=ibmad_ms("health", seconds=4), peer=tool("ibqueryerrors"), goal=2.5)


def ber():
    times, work = library("BitErrorsOnTestKit", TARGET / "peer"), "BER of every port, on the test kit"
    loop = "libibmad loop", times["loop"]
    row(work, times["direct"], peer=loop, goal=30)
    row(f"{work} behind a socket, as the loop has it", times["socket"], peer=loop)


def snapshot():
    run("ibnetdiscover", "--cache", "fabric.cache")
    # The status is 3, since ibsim has no vendor class and cuts the administrator's tables short.
    small_heap = {**os.environ, "IBMAD_JAVA_OPTIONS": "-Xmx1g"}
    taken = subprocess.run([IBMAD, "snapshot", "-t", "100", "fabric.snap"], env=small_heap, capture_output=True, text=True)
    if "Saved" not in taken.stdout:
        sys.exit(f"benchmark: no snapshot was saved in a heap of 1 GiB:\n{taken.stderr[-2000:]}")
    run(IBMAD, "--from", "fabric.snap", "routes", env=small_heap)
    row("`ibnetdiscover -i` of a snapshot", command=ibmad_ms("ibnetdiscover -i fabric.snap", seconds=4),
        peer=tool("ibnetdiscover --load-cache fabric.cache", seconds=4), goal=1)
