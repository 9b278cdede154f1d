"""The work outside the table of goals: the engine's costs, the C tools' defaults, and every feature on other fabrics."""
import checks
import fabrics
from checks import ours, prints, theirs
from goals import AGENT_US, RADIX, jmh
from programs import IBMAD
from table import Row


def engine(shell, effort):
    nanos, allocated = jmh(shell, effort, "sweepMad")
    yield Row("The engine's work for one MAD of a sweep", nanos["sweepMad"], unit="ns")
    yield Row("Allocated for that", allocated["sweepMad"], unit="bytes", limit=0)
    size = fabrics.write(shell, "fat-tree", effort(2000), RADIX)
    with fabrics.on_ibsim(shell, AGENT_US) as fabric:
        fabrics.write_ports(fabric, size)
        sweep = fabric.library("OnFabric", "sweep", "ports")
    yield Row("Queued at one node in a sweep", sweep["deepest_agent_queue"], unit="MADs", limit=2)
    yield Row(f"Allocated by `runInto` for {size.ports:,} ports", sweep["runInto.bytes"], unit="bytes", limit=2000)


def beside_c(fabric, turns, line, is_right, option=""):
    times = fabric.race(ours(line, is_right), theirs(line + option, is_right), turns=turns)
    return Row(f"`{line}`", times[0], f"`{line}{option}`", times[1])


def defaults(shell, effort):
    """Jobs of a few MADs, and the C tools at their default of two SMPs in flight."""
    size = fabrics.write(shell, "fat-tree", effort(2000), RADIX)
    with fabrics.on_ibsim(shell, AGENT_US) as fabric:
        for line, pattern in (("ibstat", "State: Active"), ("perfquery 2 1", "^PortXmitData"), ("sminfo", "SMINFO_MASTER"),
                              ("smpquery portinfo 2 1", r"^LinkState:\.+Active"), ("saquery NR 2", "NodeDescription")):
            yield beside_c(fabric, effort(9), line, prints(pattern))
        yield beside_c(fabric, effort(3), "ibnetdiscover", checks.topology(size))
        yield beside_c(fabric, effort(3), "ibqueryerrors", checks.error_scan(size))


def on(shape, agent_us, hosts=None, is_large=False, has_registers=True):
    """The section that times every feature on one fabric. On a large one, the C dump_fts would take minutes."""
    def section(shell, effort):
        size = fabrics.write(shell, shape, *[effort(hosts), RADIX] if hosts else [])
        with fabrics.on_ibsim(shell, agent_us) as fabric:
            yield from live(fabric, size, effort(3), is_large)
        yield from saved(shell, size, effort(3))
        yield from recorded(shell, size, effort(3), has_registers)

    return section


def alone(shell, turns, line, is_right):
    return Row(f"`{line}`", shell.race(ours(line, is_right), turns=turns)[0])


def live(fabric, size, turns, is_large):
    library = fabric.library("LiveFeatures")
    source, destination, switch = (int(library.pop(name)[0]) for name in ("source", "destination", "switch"))
    for name in ("discover", "sweep", "health", "monitor", "trace", "table", "tables"):
        yield Row(f"Library: {name}", library[name])

    yield beside_c(fabric, turns, "ibnetdiscover", checks.topology(size), " -o 16")
    yield beside_c(fabric, turns, "iblinkinfo", prints("Active/", size.ports), " -o 16")
    yield beside_c(fabric, turns, "ibqueryerrors", checks.error_scan(size), " -o 16")
    yield alone(fabric, turns, "counters", checks.counters(size))
    yield alone(fabric, turns, "health", checks.health(size))
    yield Row("A scrape", fabric.scrapes(IBMAD, size.ports, turns))
    yield beside_c(fabric, turns, f"ibtracert {source} {destination}", prints("^To ca"))
    yield beside_c(fabric, turns, f"ibroute -n {switch}", prints(r"^[1-9]\d* (valid )?lids dumped"))
    for line in ("dump_fts -n",) if is_large else ("dump_fts -n", "dump_fts"):
        yield (alone if is_large else beside_c)(fabric, turns, line, checks.tables(size))

    (fabric.folder / "saved.topo").write_text(fabric.run("ibnetdiscover", "-o", 16, "--cache", "saved.cache")[0])
    (fabric.folder / "tables.txt").write_text(fabric.run(IBMAD, "dump_fts", "-n")[0])


def saved(shell, size, turns):
    for name, times in shell.library("SavedFeatures", "saved.topo", "tables.txt").items():
        yield Row(f"Library: {name}", times)
    line, peer = "ibnetdiscover -i saved.topo", "ibnetdiscover --load-cache saved.cache"
    times = shell.race(ours(line, checks.topology(size)), theirs(peer, checks.topology(size)), turns=turns)
    yield Row(f"`{line}`", times[0], f"`{peer}`", times[1])
    for line, is_right in (
            ("ibnetdiscover -i saved.topo --json", prints('"portCount"', size.nodes)),
            ("ibnetverify -f saved.topo -i saved.topo", lambda _, status: status == 0),
            # OpenSM's default routes have credit loops on some of these shapes.
            ("routes -i saved.topo --tables tables.txt", prints("(?i)credit loop", statuses=(0, 1))),
            ("--sim=saved.topo ibstat", prints("State: Active")),
            ("--sim=saved.topo counters", checks.counters(size)),
            ("--sim=saved.topo saquery LR", prints("^LinkRecord dump", size.ports))):
        yield alone(shell, turns, line, is_right)


def recorded(shell, size, turns, has_registers):
    """Snapshots, plans and link physics, on the fabric's twin, since ibsim has neither registers nor long SA tables."""
    (shell.folder / "plan.csv").write_text(shell.run(IBMAD, "ibnetdiscover", "-i", "saved.topo", "--plan")[0])
    if has_registers:
        yield alone(shell, turns, "--sim=saved.topo phy", prints(r"\n", size.ports // 2, statuses=(0, 1)))
    judged = prints(rf" {size.ports // 2:,} links: ", statuses=(0, 1))
    for line, is_right in (
            ("ibnetdiscover -i saved.topo --plan", prints(r"\n", size.ports // 2)),
            ("ibnetverify -f plan.csv -i saved.topo", prints("Differences: 0")),
            ("--sim=saved.topo health", judged),
            ("--sim=saved.topo snapshot twin.snap", prints(rf" {size.ports // 2} links in ")),
            ("--from twin.snap health", judged),
            ("--from twin.snap health --routes --html report.html", judged),
            ("diff twin.snap twin.snap", prints(r"^Changes: 0\.$"))):
        yield alone(shell, turns, line, is_right)
