"""What a command must print, and the status that it must end with, for its time to count."""
import re

from fabrics import Size
from programs import IBMAD, Command

# No node of ibsim answers in the vendor class, which these two checks of health need.
UNSERVED = {"phy", "firmware"}
# Where many switches leave the same port unused, this check asks in that class whether a cable is plugged in.
SOMETIMES_UNSERVED = {"pattern"}


def ours(line, is_right):
    return Command([IBMAD, *line.split()], is_right)


def theirs(line, is_right):
    return Command(line.split(), is_right)


def prints(pattern, at_least=1, statuses=(0,)):
    return lambda output, status: status in statuses and len(re.findall(pattern, output, re.M)) >= at_least


def topology(size):
    return lambda output, status: status == 0 and Size.of(output) == size


def tables(size):
    return prints(r"^[1-9]\d* (valid )?lids dumped", size.switches)


def counters(size):
    return prints(r"( +\d+){6} +(\d+|-) ", size.ports)


def error_scan(size):
    """Status 1 is right only with a port in error."""
    def is_right(output, status):
        summary = re.search(r"(\d+) nodes checked.*\n.* (\d+) ports checked, (\d+) ports have errors", output)
        nodes, ports, bad = map(int, summary.groups()) if summary else (0, 0, 0)
        return nodes == size.nodes and ports >= size.ports and status == min(bad, 1)

    return is_right


def health(size):
    """Every node and port was judged, and no check is incomplete but those that ibsim cannot serve."""
    def is_right(output, status):
        table = output.rpartition("Looked at\n")[2].partition("\n\n")[0].replace(",", "")
        stages = dict(line.split(maxsplit=1) for line in table.splitlines() if " " in line)
        incomplete = {name for name, text in stages.items() if re.search(r"\bnot (run|read|asked|checked)", text)}
        return (incomplete - SOMETIMES_UNSERVED == UNSERVED and all("no answer" in stages[name] for name in incomplete)
                and f" {size.nodes} nodes" in stages.get("nodes", "") and f" {size.ports} ports" in stages.get("errors", "")
                and status == (3 if " 0 errors, 0 warnings" in output else 1))

    return is_right


def lines_starting(*starts):
    """Picks lines for two outputs to agree on. The order of nodes is each tool's own choice."""
    return lambda output: sorted(line for line in output.splitlines() if line.startswith(starts))
