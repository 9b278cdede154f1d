package io.ibmad.internal.raw;

import io.ibmad.address.Lid;
import io.ibmad.address.PKey;
import io.ibmad.capture.CapturePoint;
import io.ibmad.capture.CaptureWriter;
import io.ibmad.capture.CapturedMad;
import io.ibmad.capture.Envelope;
import io.ibmad.mad.Mad;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Source;
import io.ibmad.transport.Timekeeper;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes every MAD that passes through a transport to a capture. A failed write ends the capture, not the traffic. */
public final class RecordingTransport implements MadTransport {
    /** Some requests end without a word from the transport, so only the latest are remembered. */
    private static final int MOST_PENDING = 1 << 16;

    private static final int DEFAULT_PARTITION = PKey.DEFAULT.value();

    private final MadTransport transport;
    private final Path file;
    private final OutputStream out;
    private final CaptureWriter writer;

    /** A response does not say where it is from, so it takes its request's envelope, by the low transaction ID. */
    private final SequencedMap<Integer, Envelope> pending = new LinkedHashMap<>();

    private volatile Lid localLid;
    private @Nullable IOException failure;
    private boolean closed;

    /** Starts the capture. */
    public RecordingTransport(MadTransport transport, Path file) {
        this.transport = transport;
        this.file = file;
        LocalPort port = transport.localPort();
        localLid = port.lid();
        CapturePoint point = new CapturePoint(
                port.adapter(),
                port.smpPortNumber(),
                port.lid(),
                port.smLid(),
                port.gid(),
                transport.source().simulated());
        try {
            out = new CaptureFile(file);
            try {
                writer = new CaptureWriter(out, point, transport.clock().instant());
            } catch (IOException e) {
                out.close();
                throw e;
            }
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    /** Holds the lock while sending, so that no response is written before its request. */
    @Override
    public synchronized void send(byte[] mad, int length, MadAddress to, int timeoutMillis) {
        transport.send(mad, length, to, timeoutMillis);
        Envelope envelope = envelope(to);
        if (timeoutMillis != NO_RESPONSE) {
            pending.put(lowId(mad), envelope);
            if (pending.size() > MOST_PENDING) {
                pending.pollFirstEntry();
            }
        }
        write(envelope, mad, length);
    }

    @Override
    public boolean receive(Delivery into, long deadline) {
        boolean received = transport.receive(into, deadline);
        if (received) {
            note(into);
        }
        return received;
    }

    private synchronized void note(Delivery delivery) {
        Envelope outward = delivery.source().map(this::envelope).orElseGet(() -> {
            Envelope request = pending.remove(lowId(delivery.bytes()));
            return request == null ? new Envelope(localLid, Lid.NONE, 0, DEFAULT_PARTITION) : request;
        });
        if (!delivery.isTimeout()) {
            write(outward.reversed(), delivery.bytes(), delivery.length());
        }
    }

    private Envelope envelope(MadAddress to) {
        Lid source = to.lid().equals(Lid.PERMISSIVE) ? Lid.PERMISSIVE : new Lid(localLid.value() | to.pathBits());
        int pKey = to.pKey() == MadAddress.DEFAULT_P_KEY ? DEFAULT_PARTITION : to.pKey();
        return new Envelope(source, to.lid(), to.serviceLevel(), pKey);
    }

    private static int lowId(byte[] mad) {
        return (int) MadHeader.TRANSACTION_ID.get(mad, 0);
    }

    private void write(Envelope envelope, byte[] mad, int length) {
        if (failure == null && !closed) {
            try {
                writer.write(new CapturedMad(clock().instant(), envelope, Mad.of(mad, length)));
            } catch (IOException e) {
                failure = e;
                System.getLogger("io.ibmad")
                        .log(
                                System.Logger.Level.WARNING,
                                "The capture " + file + " ends here: " + e.getMessage() + ".");
            }
        }
    }

    @Override
    public LocalPort localPort() {
        LocalPort port = transport.localPort();
        localLid = port.lid();
        return port;
    }

    @Override
    public Source source() {
        return transport.source();
    }

    @Override
    public Timekeeper clock() {
        return transport.clock();
    }

    @Override
    public void wake() {
        transport.wake();
    }

    @Override
    public Claim claim(ManagementClass managementClass, Set<Method> methods) {
        return transport.claim(managementClass, methods);
    }

    /** Closes port and file, and throws {@link UncheckedIOException} if the capture is incomplete. */
    @Override
    public void close() {
        transport.close();
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            try (out) {
                if (failure != null) {
                    throw failure;
                }
            } catch (IOException e) {
                throw cannotWrite(e);
            }
        }
    }

    private UncheckedIOException cannotWrite(IOException cause) {
        return new UncheckedIOException("Cannot write the capture " + file + ": " + cause.getMessage() + ".", cause);
    }
}
