package io.ibmad.snapshot;

import io.ibmad.Fabric;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.sa.SaClient;
import io.ibmad.internal.snapshot.AdministratorTables;
import io.ibmad.internal.survey.Surveyor;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.SaRecord;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.sa.record.PathRecord;
import io.ibmad.sa.record.PortInfoRecord;
import io.ibmad.smp.PortCapability;
import io.ibmad.topology.Port;
import io.ibmad.transport.LocalPort;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads the subnet administrator's tables for a snapshot. */
final class AdministratorReader {

    private static final String PART = "subnet administrator's records";

    private final Fabric fabric;
    private final RecordedCalls calls;
    private final LocalPort local;
    private final List<Port> addressed;

    AdministratorReader(Fabric fabric, RecordedCalls calls, LocalPort local, List<Port> endPorts) {
        this.fabric = fabric;
        this.calls = calls;
        this.local = local;
        addressed = endPorts.stream().filter(port -> port.lid().isUnicast()).toList();
    }

    void read() {
        calls.startPart(PART);
        // A silent administrator shows in a tenth of a table's timeout, and is then asked nothing more.
        Optional<IbmadException> silence = calls.attempt(fabric.administration()::classPortInfo);
        silence.ifPresent(calls.recorder()::fileAdministratorFailure);
        silence.or(this::readTables)
                .ifPresent(
                        cause -> calls.noteMissed("Not all of the " + PART + " could be read. " + cause.getMessage()));
    }

    /** Returns the first failure. Once a table has timed out no other is asked for, since each would take as long. */
    private Optional<IbmadException> readTables() {
        List<IbmadException> failures = new ArrayList<>();
        for (SaQuery<?> table : AdministratorTables.queries(local)) {
            if (failures.stream().noneMatch(MadTimeoutException.class::isInstance)) {
                Optional<IbmadException> failure =
                        calls.attempt(() -> fabric.administration().getTable(table));
                if (failure.isEmpty()) {
                    continue;
                }
                failures.add(failure.get());
            }
            readInPieces(table.type());
        }
        return failures.stream().findFirst();
    }

    /** Some administrators give no whole tables. The records that addresses rest on are then read port by port. */
    private void readInPieces(AttributeType<?> type) {
        if (type.equals(NodeRecord.TYPE)) {
            readEach(NodeRecord.TYPE, port -> SaQuery.of(NodeRecord.TYPE).where(NodeRecord.LID, port.lid()));
        } else if (type.equals(PathRecord.TYPE)) {
            readEach(
                    PathRecord.TYPE,
                    port -> PathRecord.between(local.lid(), port.lid()).where(PathRecord.NUMB_PATH, 1));
        } else if (type.equals(PortInfoRecord.TYPE)) {
            readEach(
                    PortInfoRecord.TYPE,
                    port -> SaQuery.of(PortInfoRecord.TYPE)
                            .where(PortInfoRecord.END_PORT_LID, port.lid())
                            .where(PortInfoRecord.PORT_NUM, port.number()));
            for (PortCapability manager : List.of(PortCapability.SM, PortCapability.SM_DISABLED)) {
                calls.attempt(() -> fabric.administration().getTable(PortInfoRecord.withCapability(manager)));
            }
        }
    }

    private <R extends SaRecord<R>> void readEach(AttributeType<R> type, Function<Port, SaQuery<R>> query) {
        Engine engine = Surveyor.of(fabric).engine();
        List<SaQuery<R>> queries = addressed.stream().map(query).toList();
        calls.attempt(() ->
                new SaClient(engine).getAll(type, queries, engine.settings().deadline()));
    }
}
