package io.ibmad.cli;

import io.ibmad.cli.capture.DecodeCommand;
import io.ibmad.cli.congestion.IbccqueryCommand;
import io.ibmad.cli.health.HealthCommand;
import io.ibmad.cli.health.IbqueryerrorsCommand;
import io.ibmad.cli.host.IbstatCommand;
import io.ibmad.cli.host.IbstatusCommand;
import io.ibmad.cli.monitor.ExporterCommand;
import io.ibmad.cli.phy.PhyCommand;
import io.ibmad.cli.pma.CountersCommand;
import io.ibmad.cli.pma.PerfqueryCommand;
import io.ibmad.cli.routing.DumpFtsCommand;
import io.ibmad.cli.routing.IbrouteCommand;
import io.ibmad.cli.routing.IbtracertCommand;
import io.ibmad.cli.routing.RoutesCommand;
import io.ibmad.cli.sa.IbaddrCommand;
import io.ibmad.cli.sa.SaqueryCommand;
import io.ibmad.cli.simulate.SimulateCommand;
import io.ibmad.cli.smp.IbportstateCommand;
import io.ibmad.cli.smp.SminfoCommand;
import io.ibmad.cli.smp.SmpdumpCommand;
import io.ibmad.cli.smp.SmpqueryCommand;
import io.ibmad.cli.snapshot.DiffCommand;
import io.ibmad.cli.snapshot.SnapshotCommand;
import io.ibmad.cli.topology.IbhostsCommand;
import io.ibmad.cli.topology.IblinkinfoCommand;
import io.ibmad.cli.topology.IbnetdiscoverCommand;
import io.ibmad.cli.topology.IbnetverifyCommand;
import io.ibmad.cli.topology.IbnodesCommand;
import io.ibmad.cli.topology.IbroutersCommand;
import io.ibmad.cli.topology.IbswitchesCommand;
import io.ibmad.cli.vendor.IbpingCommand;
import io.ibmad.cli.vendor.VendstatCommand;
import java.util.LinkedHashMap;
import java.util.Map;

/** The commands by name, in the order of the help. */
final class Commands {
    private Commands() {}

    static Map<String, Class<?>> all() {
        Map<String, Class<?>> commands = new LinkedHashMap<>();
        commands.put("ibstat", IbstatCommand.class);
        commands.put("ibstatus", IbstatusCommand.class);
        commands.put("perfquery", PerfqueryCommand.class);
        commands.put("counters", CountersCommand.class);
        commands.put("phy", PhyCommand.class);
        commands.put("smpquery", SmpqueryCommand.class);
        commands.put("smpdump", SmpdumpCommand.class);
        commands.put("sminfo", SminfoCommand.class);
        commands.put("ibportstate", IbportstateCommand.class);
        commands.put("saquery", SaqueryCommand.class);
        commands.put("ibaddr", IbaddrCommand.class);
        commands.put("ibccquery", IbccqueryCommand.class);
        commands.put("ibping", IbpingCommand.class);
        commands.put("vendstat", VendstatCommand.class);
        commands.put("ibnetdiscover", IbnetdiscoverCommand.class);
        commands.put("ibhosts", IbhostsCommand.class);
        commands.put("ibswitches", IbswitchesCommand.class);
        commands.put("ibrouters", IbroutersCommand.class);
        commands.put("ibnodes", IbnodesCommand.class);
        commands.put("iblinkinfo", IblinkinfoCommand.class);
        commands.put("ibnetverify", IbnetverifyCommand.class);
        commands.put("ibroute", IbrouteCommand.class);
        commands.put("dump_fts", DumpFtsCommand.class);
        commands.put("ibtracert", IbtracertCommand.class);
        commands.put("routes", RoutesCommand.class);
        commands.put("decode", DecodeCommand.class);
        commands.put("health", HealthCommand.class);
        commands.put("ibqueryerrors", IbqueryerrorsCommand.class);
        commands.put("snapshot", SnapshotCommand.class);
        commands.put("diff", DiffCommand.class);
        commands.put("exporter", ExporterCommand.class);
        commands.put("simulate", SimulateCommand.class);
        commands.put("completion", CompletionCommand.class);
        return commands;
    }
}
