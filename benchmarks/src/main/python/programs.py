"""Builds and runs the programs that are timed, checks what they print, and takes their times."""
import os
import re
import subprocess
import sys
import time
import urllib.request
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

ROOT = Path(__file__).resolve().parents[4]
SCRIPTS, TARGET = ROOT / "scripts", ROOT / "benchmarks/target"
IBMAD, PEER = ROOT / "ibmad-cli/target/ibmad-benchmarked/bin/ibmad", TARGET / "peer"
# The commit whose exporter is the peer of today's.
RELEASE_COMMIT = "d6c0b0b"
RELEASE = TARGET / RELEASE_COMMIT / "ibmad"

JAVA_HOME = subprocess.check_output(
    ["bash", "-c", 'source "$0"; find_java; echo -n "$java_home"', SCRIPTS / "launch.sh"], text=True)
JAVA = [f"{JAVA_HOME}/bin/java", "--enable-native-access=ALL-UNNAMED", "-cp", f"{TARGET}/classes:{TARGET}/lib/*"]
ENVIRONMENT = {**os.environ, "JAVA_HOME": JAVA_HOME, "PATH": os.environ["PATH"] + ":/usr/sbin"}


class Failure(Exception):
    """A program failed or gave a wrong result, so its time means nothing."""


def require(condition, otherwise):
    if not condition:
        raise Failure(otherwise)


@dataclass
class Command:
    """A command line, and a check of its output and status that every timed run must pass."""
    words: list
    is_right: Callable[[str, int], bool]


@dataclass
class Shell:
    """Runs programs in a folder, and on a fabric if the environment leads to one."""
    folder: Path
    environment: dict

    def start(self, *words, environment=(), **options):
        return subprocess.Popen([str(word) for word in words], cwd=self.folder, text=True,
                                env={**self.environment, **dict(environment)}, **options)

    def run(self, *words):
        """The standard output and error of a program that must succeed."""
        process = self.start(*words, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        out, err = process.communicate()
        require(process.returncode == 0, f"{words[0]} exited with {process.returncode}:\n{out[-2000:]}{err[-2000:]}")
        return out, err

    def samples(self, *words):
        """The values of a program's "name value" lines and of the slow wire's meters, by name."""
        out, err = self.run(*words)
        found = defaultdict(list)
        for name, value in re.findall(r"^(\S+) ([\d.E-]+)$", out, re.M) + re.findall(r"(\w+)=(\d+)", err):
            found[name].append(float(value))
        return dict(found)

    def library(self, program, *arguments):
        return self.samples(*JAVA, f"io.ibmad.benchmarks.{program}", *arguments)

    def time(self, command):
        """The milliseconds of one run, and its output. That goes to a file, so that reading it is not timed."""
        out_file, err_file = self.folder / "out", self.folder / "err"
        with out_file.open("w") as out, err_file.open("w") as err:
            start = time.perf_counter()
            status = self.start(*command.words, stdout=out, stderr=err).wait()
            millis = (time.perf_counter() - start) * 1000
        output = out_file.read_text()
        require(command.is_right(output, status), f"{' '.join(map(str, command.words))} exited with {status}, and "
                                                  f"this result is wrong:\n{output[-2000:]}{err_file.read_text()[-2000:]}")
        return millis, output

    def race(self, *commands, turns, same=None):
        """Each command's times. They take turns, so that a machine's drift meets all alike.

        `same` picks the part of the output on which they must all agree.
        """
        times = [[] for _ in commands]
        for _ in range(turns):
            millis, outputs = zip(*map(self.time, commands))
            for series, value in zip(times, millis):
                series.append(value)
            if same:
                first, *others = map(same, outputs)
                require(first and all(other == first for other in others),
                        f"{' '.join(map(str, commands[0].words))} and its peer disagree")
        return times

    def scrapes(self, launcher, ports, turns, java_options=""):
        """The milliseconds to fetch a running exporter's whole page, uncompressed, after three times untimed."""
        client = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with self.start(launcher, "exporter", "--listen", "127.0.0.1:0", stdout=subprocess.PIPE,
                        stderr=subprocess.DEVNULL, environment={"IBMAD_JAVA_OPTIONS": java_options}) as exporter:
            try:
                url = re.search(r"http://\S+", exporter.stdout.readline())
                require(url, f"{launcher} exporter did not start")
                times = []
                for _ in range(3 + turns):
                    start = time.perf_counter()
                    page = client.open(url[0], timeout=120).read()
                    times.append((time.perf_counter() - start) * 1000)
                    served = page.count(b"\nibmad_port_xmit_bytes_total{")
                    require(served == ports, f"{launcher} exporter served {served} of {ports} ports")
                return times[3:]
            finally:
                exporter.kill()


def build():
    """Builds the benchmarks, the archive, the C peer, and the earlier release unless that is there."""
    print("benchmark: building...", file=sys.stderr)
    shell = Shell(ROOT, ENVIRONMENT)
    shell.run("mvn", "-B", "-q", "-pl", "benchmarks,ibmad-cli", "-am", "-Dmaven.test.skip=true", "package")
    shell.run("ibmad-cli/src/archive/pack", IBMAD.parents[1].name)
    shell.run("gcc", "-O2", "-o", PEER, "benchmarks/src/main/c/peer.c", "-libmad", "-libumad")
    if not RELEASE.exists():
        shell.run("bash", "-o", "pipefail", "-c", 'git archive --prefix="$0/" "$0" | tar -x -C "$1"', RELEASE_COMMIT, TARGET)
    shell.run(RELEASE, "--version")
