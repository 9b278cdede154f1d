"""Runs programs, and takes their times."""
import os
import re
import statistics
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[4]
SCRIPTS, TARGET, IBMAD = ROOT / "scripts", ROOT / "benchmarks/target", ROOT / "ibmad"
os.environ["PATH"] += ":/usr/sbin"


def run(*command, **options):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, **options)
    if done.returncode:
        sys.exit(f"benchmark: {command[0]} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done


JAVA_HOME = run("bash", "-c", f'source "{SCRIPTS}/launch.sh"; find_java; echo -n "$java_home"').stdout
JAVA = [f"{JAVA_HOME}/bin/java", "--enable-native-access=ALL-UNNAMED", "-cp", f"{TARGET}/classes:{TARGET}/lib/*"]


def figures(done):
    """The "name value" lines of a benchmark, and the slow wire's meters."""
    found = re.findall(r"^(\S+) ([\d.E-]+)$", done.stdout, re.M) + re.findall(r"(\w+)=(\d+)", done.stderr)
    return {name: float(value) for name, value in found}


def library(program, *arguments):
    return figures(run(*JAVA, f"io.ibmad.benchmarks.{program}", *arguments))


def libibmad(*arguments):
    return figures(run(TARGET / "peer", *arguments))


def median_ms(work, seconds=1):
    """Repeats the work until that much time has passed, so that slow work runs once."""
    times = []
    while sum(times) < seconds:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


def command_ms(*command, output=os.devnull, seconds=1):
    """The time of a whole command. Status 1 is no failure: a check has found something."""
    def once():
        with open(output, "w") as out:
            done = subprocess.run([str(word) for word in command], stdout=out, stderr=subprocess.PIPE, text=True)
        # No node of ibsim tells its firmware, so health's report is incomplete there.
        incomplete = done.returncode == 3 and "health" in command and not done.stderr
        if done.returncode not in (0, 1) and not incomplete:
            sys.exit(f"benchmark: {' '.join(done.args)} exited with {done.returncode}:\n{done.stderr[-2000:]}")

    return median_ms(once, seconds)


def ibmad_ms(words, **options):
    return command_ms(IBMAD, *words.split(), **options)


def tool(words, **options):
    """A C tool as a peer: its name and its time."""
    return f"`{words}`", command_ms(*words.split(), **options)


def scrape_ms():
    """The time to fetch the page of a running exporter, after a first time."""
    with subprocess.Popen([IBMAD, "exporter", "--listen", "127.0.0.1:0"], text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as exporter:
        try:
            url = exporter.stdout.readline().rpartition(" ")[2].strip() or sys.exit("benchmark: the exporter failed")
            client = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            client.open(url).read()
            return median_ms(lambda: client.open(url).read(), 2)
        finally:
            exporter.terminate()


def write_ports():
    """Lists every linked port in the file "ports", for the sweeps of both sides."""
    linked = re.findall(r"^\w\w +(\d+) +(\d+) .* - \w\w ", run(IBMAD, "ibnetdiscover", "-p").stdout, re.M)
    Path("ports").write_text("".join(f"{lid} {port}\n" for lid, port in linked))
