"""The fabrics, and ibsim to run them on."""
import os
import re
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from programs import IBMAD, JAVA, SCRIPTS, Shell, require

FILE = "fabric.topo"
PUBLISHED = {"directors": "2021-hdr-directors-terminal-log.topo.gz", "ranger": "2011-ranger-sdr.topo.gz"}


@dataclass
class Size:
    """What a topology's text holds, and so what each command has to find."""
    nodes: int
    switches: int
    ports: int

    @staticmethod
    def of(text):
        return Size(*(len(re.findall(start, text, re.M)) for start in (r"^(Switch|Ca|Rt)\t", r"^Switch\t", r"^\[")))


def published_file(name):
    return Path(os.environ.get("IBMAD_DATA", "/nonexistent"), "topologies", PUBLISHED[name]).resolve()


def write(shell, shape, *arguments):
    """Writes one of the test kit's shapes, or a published fabric, to FILE. A host comes first, for programs to run on."""
    if shape in PUBLISHED:
        # ibsim takes neither gzip nor a terminal's log.
        text, _ = shell.run(IBMAD, "ibnetdiscover", "-i", published_file(shape))
    else:
        text, _ = shell.run(*JAVA, "io.ibmad.benchmarks.Shape", shape, *arguments)
    nodes = sorted(text.split("\n\n"), key=lambda node: "\nCa\t" not in node)
    (shell.folder / FILE).write_text("\n\n".join(nodes))
    return Size.of(text)


@contextmanager
def on_ibsim(shell, agent_us):
    """A shell whose programs are on the fabric in FILE, where an agent takes that many microseconds for a MAD."""
    # The fabric lasts until cat's input is closed.
    with shell.start(SCRIPTS / "on-ibsim", FILE, "sh", "-c", "env; echo READY; exec cat", stdin=subprocess.PIPE,
                     stdout=subprocess.PIPE, environment={"SLOW_WIRE_US": str(agent_us)}) as holder:
        environment = dict(shell.environment)
        while (line := holder.stdout.readline()) != "READY\n":
            require(line, "ibsim did not start")
            if line.startswith(("LD_PRELOAD=", "IBSIM_", "SLOW_WIRE_")):
                name, value = line.rstrip("\n").split("=", 1)
                environment[name] = value
        yield Shell(shell.folder, environment)


def write_ports(shell, size):
    """Lists every linked port in the file "ports", for the sweeps of both sides."""
    listing, _ = shell.run(IBMAD, "ibnetdiscover", "-p")
    linked = re.findall(r"^\w\w +(\d+) +(\d+) .* - \w\w ", listing, re.M)
    require(len(linked) == size.ports, f"{len(linked)} of {size.ports} ports were found")
    (shell.folder / "ports").write_text("".join(f"{lid} {port}\n" for lid, port in linked))
