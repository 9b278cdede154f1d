"""The fabrics. Each is a function that writes a file for ibsim, and is false if it cannot."""
import os
from pathlib import Path

from measure import IBMAD, JAVA, SCRIPTS, run


def printed_by(*command):
    return lambda path: path.write_text(run(*command).stdout)


def published(name):
    """Goes through our reader and writer, since ibsim takes neither gzip nor a terminal's log."""
    file = Path(os.environ.get("IBMAD_DATA", "/nonexistent"), "topologies", name).resolve()
    return lambda path: file.exists() and printed_by(IBMAD, "ibnetdiscover", "-i", file)(path)


SMALL_TREE = printed_by(SCRIPTS / "fat-tree", 40)
TREE = printed_by(SCRIPTS / "fat-tree", 2000)
LARGE = printed_by(SCRIPTS / "fat-tree", 10000)
TORUS = printed_by(*JAVA, "io.ibmad.benchmarks.Shape", "torus")
DRAGONFLY = printed_by(*JAVA, "io.ibmad.benchmarks.Shape", "dragonfly")
DIRECTORS = published("2021-hdr-directors-terminal-log.topo.gz")
RANGER = published("2011-ranger-sdr.topo.gz")
