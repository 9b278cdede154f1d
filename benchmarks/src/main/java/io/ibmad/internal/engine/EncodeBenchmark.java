package io.ibmad.internal.engine;

import io.ibmad.address.Lid;
import io.ibmad.internal.umad.SendBuffer;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.pma.PmaAttribute;
import io.ibmad.pma.PortCounters;
import io.ibmad.transport.MadAddress;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Encodes Get(PortCounters) and its umad header into native memory, with the engine's and the transport's own code. */
@State(Scope.Thread)
public class EncodeBenchmark {
    private final Request request = new AttributeQuery<>(
            new Target(ManagementClass.PERFORMANCE, MadAddress.generalServices(new Lid(7), 0, 0), null, Lid.NONE),
            Method.GET,
            PmaAttribute.selecting(PortCounters.TYPE, 1, 0),
            0);
    private final byte[] mad = new byte[MadHeader.MAD_SIZE];
    private final SendBuffer buffer = new SendBuffer();
    private int transactionId;

    @Benchmark
    public void pmaGet() {
        request.encode(mad, ++transactionId, 0);
        buffer.fill(mad, request.target.address());
    }
}
