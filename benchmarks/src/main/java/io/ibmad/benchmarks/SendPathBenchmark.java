package io.ibmad.benchmarks;

import io.ibmad.CounterSweep;
import io.ibmad.Fabric;
import io.ibmad.address.LidPort;
import io.ibmad.pma.CounterTable;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The library's own cost for each MAD of a sweep: scheduling, encoding, matching, checking and decoding. */
@State(Scope.Benchmark)
public class SendPathBenchmark {
    private static final int PORTS = 12_000;

    private final Fabric fabric = Fabric.open(new EchoTransport());
    private final CounterSweep sweep = fabric.performance()
            .sweep(IntStream.range(0, PORTS)
                    .mapToObj(i -> LidPort.of(1 + i / 40, 1 + i % 40))
                    .toList());
    private final CounterTable table = new CounterTable(PORTS);

    @Benchmark
    @OperationsPerInvocation(2 * PORTS)
    public void sweepMad() {
        sweep.runInto(table);
    }

    @TearDown
    public void close() {
        fabric.close();
        table.get(PORTS - 1).orElseThrow();
    }
}
