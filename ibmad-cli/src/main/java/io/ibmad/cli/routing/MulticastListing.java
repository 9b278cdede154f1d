package io.ibmad.cli.routing;

import io.ibmad.address.Lid;
import io.ibmad.cli.json.Json;
import io.ibmad.cli.routing.TableOptions.Range;
import io.ibmad.forwarding.MulticastTable;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.smp.SwitchInfo;
import io.ibmad.smp.table.MulticastForwardingBlock;
import java.io.PrintWriter;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A multicast table as {@code ibroute -M} shows it. */
record MulticastListing(
        SwitchLabel label, MulticastTable table, Optional<SwitchInfo> info, Range range, TableOptions options)
        implements Listing {
    private static final int PORTS_PER_MASK = MulticastForwardingBlock.PORTS_PER_MASK;

    @Override
    public void print(PrintWriter out) {
        out.print(label.heading("Multicast mlids", range.first(), last()));
        if (options.brief) {
            out.print(" MLid       Port Mask\n");
        } else {
            if (label.portCount() > 9) {
                out.print("            " + columns(port -> port % 10 == 0 ? port / 10 % 10 + " " : "  ") + "\n");
            }
            out.print("     Ports: " + columns(port -> port % 10 + " ") + "\n MLid\n");
        }
        List<Lid> groups = groups();
        for (Lid group : groups) {
            List<Integer> ports = table.exitPorts(group);
            String row = options.brief ? masks(ports) : columns(port -> ports.contains(port) ? "x " : "  ");
            out.print(Numbers.hex(group.value(), 4) + "      " + row + "\n");
        }
        out.print(groups.size() + (options.all ? " mlids dumped \n" : " valid mlids dumped \n"));
    }

    @Override
    public Object json() {
        return label.json(
                range.first(),
                last(),
                groups().stream().map(group -> Json.object("lid", group, "ports", table.exitPorts(group))));
    }

    private List<Lid> groups() {
        return IntStream.rangeClosed(range.first(), last())
                .mapToObj(Lid::new)
                .filter(group -> options.all || !table.exitPorts(group).isEmpty())
                .toList();
    }

    /** With -a the listing runs on past the table's top, to the switch's capacity. */
    private int last() {
        int end = info.map(options.all ? SwitchInfo::lastPossibleMulticastLid : SwitchInfo::lastMulticastLid)
                .orElse(Lid.PERMISSIVE.value() - 1);
        return Math.min(range.last(), end);
    }

    private String columns(IntFunction<String> cell) {
        return IntStream.rangeClosed(0, label.portCount()).mapToObj(cell).collect(Collectors.joining());
    }

    private String masks(List<Integer> ports) {
        int[] masks = new int[label.portCount() / PORTS_PER_MASK + 1];
        ports.forEach(port -> masks[port / PORTS_PER_MASK] |= 1 << (port % PORTS_PER_MASK));
        return IntStream.of(masks)
                .mapToObj(mask -> HexFormat.of().toHexDigits(mask, 4))
                .collect(Collectors.joining());
    }
}
