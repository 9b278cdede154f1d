package io.ibmad.cli.plan;

import io.ibmad.topology.plan.PlannedCable;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;

/** Which columns of a plan hold the two ends of a cable. */
record PlanColumns(int startDevice, int startPort, int endDevice, int endPort) {
    /**
     * The columns that this row names, or empty if it is no header.
     *
     * @throws IllegalArgumentException if it names one of them twice
     */
    static Optional<PlanColumns> of(List<String> row) {
        List<String> titles = row.stream()
                .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[\\s#_-]", ""))
                .toList();
        return find(titles, "startdevice", "startport", "enddevice", "endport")
                .or(() -> find(titles, "host", "hostport", "switch", "switchport"));
    }

    private static Optional<PlanColumns> find(
            List<String> titles, String start, String startPort, String end, String endPort) {
        int first = titles.indexOf(start);
        int second = titles.indexOf(end);
        if (first < 0 || second < 0) {
            return Optional.empty();
        }
        PlanColumns columns = new PlanColumns(
                first,
                portColumn(titles, startPort, first, second),
                second,
                portColumn(titles, endPort, second, first));
        if (columns.startPort < 0 || columns.endPort < 0) {
            return Optional.empty();
        }
        for (String title : List.of(start, startPort, end, endPort)) {
            if (titles.indexOf(title) != titles.lastIndexOf(title)) {
                throw new IllegalArgumentException("two columns are named '" + title + "'");
            }
        }
        return Optional.of(columns);
    }

    /** A column named just {@code port} belongs to the device on its left. */
    private static int portColumn(List<String> titles, String title, int device, int otherDevice) {
        if (titles.contains(title)) {
            return titles.indexOf(title);
        }
        List<String> own = titles.subList(device, otherDevice > device ? otherDevice : titles.size());
        if (own.indexOf("port") != own.lastIndexOf("port")) {
            throw new IllegalArgumentException("two columns after '" + titles.get(device) + "' are named 'port'");
        }
        return own.contains("port") ? device + own.indexOf("port") : -1;
    }

    /** The cable in a row, or empty if its four cells are. A {@code #} starts a comment, unless in another column. */
    Optional<PlannedCable> cable(IntFunction<String> cell) {
        List<Integer> columns = List.of(startDevice, startPort, endDevice, endPort);
        boolean comment = columns.contains(0) && cell.apply(0).startsWith("#");
        return comment || columns.stream().map(cell::apply).allMatch(String::isEmpty)
                ? Optional.empty()
                : Optional.of(new PlannedCable(
                        cell.apply(startDevice),
                        port(cell.apply(startPort)),
                        cell.apply(endDevice),
                        port(cell.apply(endPort))));
    }

    /** Some programs save a column of whole numbers with decimals. */
    private static String port(String cell) {
        return cell.replaceFirst("^(\\d++)[.,]0++$", "$1");
    }
}
