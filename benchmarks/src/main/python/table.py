"""Prints the table, and remembers whether a goal was missed."""
section = ""
missed = False


def heading():
    print("| Work | Library | Command | Peer | Ratio | Goal | Section |\n|---|---:|---:|---|---:|---|---|", flush=True)


def amount(value, unit):
    if value is None:
        return ""
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def row(work, library=None, command=None, peer=None, goal=None, unit="ms"):
    """A peer is a name and a time. The ratio is that time over the command's, or else over the library's."""
    ratio = peer and peer[1] / (command or library)
    cells(work, amount(library, unit), amount(command, unit), f"{peer[0]} {amount(peer[1], unit)}" if peer else "",
          f"{ratio:.2f}x" if peer else "", verdict(f"{goal:.3g}x", ratio >= goal) if goal else "")


def limit(work, value, unit, most):
    cells(work, amount(value, unit), "", "", "", verdict(f"at most {most}", value <= most))


def verdict(goal, met):
    global missed
    missed |= not met
    return goal if met else f"{goal} **missed**"


def cells(*texts):
    print(f"| {' | '.join(texts)} | {section} |", flush=True)
