package io.ibmad.cli.phy;

import io.ibmad.cli.support.Table;
import io.ibmad.internal.wording.Words;
import io.ibmad.phy.BitErrors;
import io.ibmad.phy.Diagnosis;
import io.ibmad.phy.FecMode;
import io.ibmad.phy.PortPhysics;
import io.ibmad.topology.Port;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** A line for each link, which shows the end that is worse. */
final class LinkList {
    private LinkList() {}

    static Table table(List<End> worstFirst) {
        Table table = new Table(
                "Receiver ", "Label ", "Sender ", "FEC ", "Raw BER ", "Effective ", "Symbol ", "Margin ", "Remarks ");
        Map<Port, End> unshown = worstFirst.stream().collect(Collectors.toMap(End::port, end -> end));
        for (End end : worstFirst) {
            if (unshown.remove(end.port()) == null) {
                continue;
            }
            Optional<End> sender = end.port().peer().map(unshown::remove);
            String missing = Wording.missing(end.outcome());
            Optional<BitErrors> errors = end.get(PortPhysics::errors);
            table.add(
                    Words.place(end.port()),
                    end.get(PortPhysics::label).orElse(""),
                    end.port().peer().map(Words::place).orElse(""),
                    end.get(PortPhysics::fec).map(FecMode::toString).orElse(missing),
                    errors.map(all -> Wording.rate(all.raw(), end.limits().raw()))
                            .orElse(missing),
                    errors.flatMap(BitErrors::effective)
                            .map(rate -> Wording.rate(rate, end.limits().effective()))
                            .orElse(missing),
                    errors.flatMap(BitErrors::symbol)
                            .map(rate -> Wording.rate(rate, end.limits().symbol()))
                            .orElse(missing),
                    end.get(PortPhysics::histogram)
                            .map(bins -> Wording.marked(bins.marginSymbols(), end.hasThinMargin()))
                            .orElse(""),
                    remarks(end, sender));
        }
        return table;
    }

    private static String remarks(End receiver, Optional<End> sender) {
        StringJoiner remarks = new StringJoiner("; ");
        receiver.badLane().ifPresent(lane -> remarks.add("lane " + lane + " is bad"));
        if (receiver.hasModuleOutsideLimits()) {
            remarks.add("module beyond its limits");
        }
        sender.filter(End::hasModuleOutsideLimits).ifPresent(_ -> remarks.add("sender's module beyond its limits"));
        sender.filter(End::hasTooManyErrors).ifPresent(_ -> remarks.add("errors in both directions"));
        sender.filter(end -> !end.outcome().isSuccess()).ifPresent(_ -> remarks.add("sender NOT READ"));
        receiver.get(PortPhysics::diagnosis)
                .filter(Diagnosis::isProblem)
                .ifPresent(diagnosis -> remarks.add(diagnosis.toString()));
        return remarks.toString();
    }
}
