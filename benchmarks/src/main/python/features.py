"""Every feature on one fabric: through the library, through the command, and with the C tool if there is one."""
from measure import ibmad_ms, library, scrape_ms, tool
from table import row


def small():
    every_feature(leaving_out=())


def large():
    every_feature(leaving_out=("iblinkinfo", "dump_fts"))


def largest():
    every_feature(leaving_out=("iblinkinfo", "dump_fts", "dump_fts -n"))


def slow():
    """With slow agents on a large fabric, each C tool that walks it takes most of a minute."""
    every_feature(leaving_out=("iblinkinfo", "dump_fts", "dump_fts -n", "ibqueryerrors"))


def every_feature(leaving_out):
    def both(work, words, api=None, peer=None, **options):
        row(f"{work}: `{words}`", api, ibmad_ms(words, **options), peer)

    def beside_c(work, words, api=None, **options):
        peer = None if words in leaving_out else tool(words)
        both(work, words, api, peer, **options)
        return peer

    live = library("LiveFeatures")
    source, destination, switch = (int(live[name]) for name in ("source", "destination", "switch"))
    both("Discover", "ibnetdiscover", live["discover"], tool("ibnetdiscover --cache saved.cache"), output="saved.topo")
    beside_c("List the links", "iblinkinfo")
    both("Sweep the counters", "counters", live["sweep"])
    ibqueryerrors = beside_c("Find errors", "ibqueryerrors")
    both("Check health", "health", live["health"], ibqueryerrors)
    row("One sweep of the monitor", live["monitor"])
    row("One scrape of the exporter", command=scrape_ms())
    beside_c("Trace a route", f"ibtracert {source} {destination}", live["trace"])
    beside_c("Read one table", f"ibroute -n {switch}", live["table"])
    beside_c("Read all tables", "dump_fts -n", live["tables"], output="tables.txt")
    if "dump_fts" not in leaving_out:
        beside_c("Read all tables, with names", "dump_fts")

    saved = library("SavedFeatures", "saved.topo", "tables.txt")
    row("Read a topology file", saved["read"])
    row("Write a topology file", saved["write"])
    both("Read and write it", "ibnetdiscover -i saved.topo", peer=tool("ibnetdiscover --load-cache saved.cache"))
    both("Write it as JSON", "ibnetdiscover -i saved.topo --json")
    both("Compare two", "ibnetverify -f saved.topo -i saved.topo", saved["compare"],
         tool("ibnetdiscover --load-cache saved.cache --diff saved.cache"))
    row("Read a file of tables", saved["readTables"])
    both("Analyse all routes", "routes -i saved.topo --tables tables.txt", saved["analyse"])
    both("Simulate a twin", "--sim=saved.topo ibstat", saved["twin"])
    both("Discover and sweep the twin", "--sim=saved.topo counters", saved["twinSweep"])
    both("All LinkRecords of the twin", "--sim=saved.topo saquery LR", saved["linkRecords"])
