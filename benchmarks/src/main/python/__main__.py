"""Time ibmad beside its peers, and print one Markdown table. Run it with nothing else running.

usage: benchmark [--build-only | --no-build] [--trial] [SECTION...]

The table of goals, which is the default:
  codec counters commands ber scrape monitor snapshot start
More:
  engine      the library's own work and allocation in a sweep
  defaults    jobs of a few MADs, and the C tools at their default window
  torus, dragonfly, directors, ranger, large
              every feature on that fabric, through the library and through the command

--trial checks the benchmark itself, on small fabrics; its figures mean nothing.

Needs what .ci/run installs, and the git history. directors and ranger are published files, looked for
in $IBMAD_DATA/topologies. Every sample is kept in benchmarks/target/samples.jsonl. Exits with 3 if
a program failed or was wrong, else with 1 if a goal is missed. docs/performance.md has the method.
"""
import json
import sys
import tempfile
import time
from dataclasses import asdict
from pathlib import Path

import features
import goals
from programs import ENVIRONMENT, TARGET, Failure, Shell, build
from table import HEADING

GOALS = {section.__name__: section for section in (
    goals.codec, goals.counters, goals.commands, goals.ber, goals.scrape, goals.monitor, goals.snapshot, goals.start)}
SECTIONS = {
    **GOALS,
    "engine": features.engine,
    "defaults": features.defaults,
    "torus": features.on("torus", agent_us=1000),
    "dragonfly": features.on("dragonfly", agent_us=50),
    "directors": features.on("directors", agent_us=1000, is_large=True),
    "ranger": features.on("ranger", agent_us=50, is_large=True, has_registers=False),
    "large": features.on("fat-tree", agent_us=50, hosts=10000, is_large=True),
}


def measure(name, effort, log):
    """Prints a section's rows and returns its status. A failure ends only this section."""
    status, start = 0, time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        try:
            for row in SECTIONS[name](Shell(Path(folder), ENVIRONMENT), effort):
                print(row, flush=True)
                print(json.dumps({"section": name, **asdict(row)}), file=log, flush=True)
                if not row.goal()[1] and not effort.is_trial:
                    status = 1
        except (Failure, OSError) as failure:
            print(f"benchmark: {name}: {failure}", file=sys.stderr)
            status = 3
    print(f"benchmark: {name} took {time.monotonic() - start:.0f} s", file=sys.stderr)
    return status


def main(arguments):
    if set(arguments) - {*SECTIONS, "--build-only", "--no-build", "--trial"}:
        print(__doc__, file=sys.stderr)
        return 2
    if "--no-build" not in arguments:
        build()
    if "--build-only" in arguments:
        return 0
    effort = goals.Effort(is_trial="--trial" in arguments)
    print("A trial: these figures mean nothing.\n\n" * effort.is_trial + HEADING, flush=True)
    with (TARGET / "samples.jsonl").open("a") as log:
        return max([measure(name, effort, log) for name in [word for word in arguments if word in SECTIONS] or GOALS])


try:
    sys.exit(main(sys.argv[1:]))
except Failure as error:
    print(f"benchmark: {error}", file=sys.stderr)
    sys.exit(3)
