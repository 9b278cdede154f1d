package io.ibmad.cli.smp;

import static java.util.stream.Collectors.joining;

import io.ibmad.smp.table.SlToVlTable;
import io.ibmad.smp.table.VlArbitration;
import io.ibmad.smp.table.VlArbitrationBlock;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tables in the layouts of smpquery. */
final class TableText {
    private TableText() {}

    /** Numbered rows, the last one filled up with {@code padding}. */
    static <T> String rows(List<T> entries, int perRow, T padding, String what) {
        StringBuilder text = new StringBuilder();
        for (int first = 0; first < entries.size(); first += perRow) {
            text.append("%4d:".formatted(first));
            for (int index = first; index < first + perRow; index++) {
                text.append(' ').append(index < entries.size() ? entries.get(index) : padding);
            }
            text.append('\n');
        }
        return text.append(entries.size() + " " + what + " capacity for this port\n")
                .toString();
    }

    static String slToVl(List<SlToVlTable> tables, int outputPort) {
        StringBuilder text = new StringBuilder("#                 SL: ")
                .append(cells(IntStream.range(0, SlToVlTable.LANES.size()).boxed(), "%2d"));
        for (int input = 0; input < tables.size(); input++) {
            text.append("ports: in %2d, out %2d: ".formatted(input, outputPort))
                    .append(cells(tables.get(input).lanes().stream(), "%2d"));
        }
        return text.toString();
    }

    static String vlArbitration(String priority, List<VlArbitration.Turn> table) {
        if (table.isEmpty()) {
            return "";
        }
        StringBuilder text = new StringBuilder("# " + priority + " priority VL Arbitration Table:");
        for (int first = 0; first < table.size(); first += VlArbitrationBlock.ENTRIES) {
            List<VlArbitration.Turn> block =
                    table.subList(first, Math.min(table.size(), first + VlArbitrationBlock.ENTRIES));
            text.append("\nVL    : ").append(hexCells(block, VlArbitration.Turn::lane));
            text.append("WEIGHT: ").append(hexCells(block, VlArbitration.Turn::weight));
        }
        return text.toString();
    }

    private static String hexCells(List<VlArbitration.Turn> turns, ToIntFunction<VlArbitration.Turn> part) {
        return cells(turns.stream().map(part::applyAsInt), "0x%-2X");
    }

    private static String cells(Stream<Integer> values, String format) {
        return values.map(format::formatted).collect(joining("|", "|", "|\n"));
    }
}
