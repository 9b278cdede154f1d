package io.ibmad.cli;

import java.util.LinkedHashMap;
import java.util.Map;

/** The commands by name, in the order of the help. */
final class Commands {
    private Commands() {}

    static Map<String, Class<?>> all() {
        Map<String, Class<?>> commands = new LinkedHashMap<>();
        for (String name : ("host.Ibstat host.Ibstatus pma.Perfquery pma.Counters smp.Smpquery smp.Smpdump smp.Sminfo "
                        + "smp.Ibportstate sa.Saquery sa.Ibaddr vendor.Ibping vendor.Vendstat topology.Ibnetdiscover "
                        + "topology.Ibhosts topology.Ibswitches topology.Ibnodes topology.Iblinkinfo topology.Ibnetverify "
                        + "routing.Ibroute routing.DumpFts routing.Ibtracert routing.Routes capture.Decode "
                        + "health.Health health.Ibqueryerrors monitor.Exporter")
                .split(" ", -1)) {
            Class<?> type;
            try {
                type = Class.forName("io.ibmad.cli." + name + "Command", false, Commands.class.getClassLoader());
            } catch (ClassNotFoundException e) {
                continue;
            }
            String simple = name.substring(name.indexOf('.') + 1).toLowerCase(java.util.Locale.ROOT);
            commands.put(simple.equals("dumpfts") ? "dump_fts" : simple, type);
        }
        commands.put("completion", CompletionCommand.class);
        return commands;
    }
}
