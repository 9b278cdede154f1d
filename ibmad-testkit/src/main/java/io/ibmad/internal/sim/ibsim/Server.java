package io.ibmad.internal.sim.ibsim;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.failure.IbmadException;
import io.ibmad.internal.sim.HostDevice;
import io.ibmad.internal.sim.Simulation;
import io.ibmad.internal.sim.model.Node;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.text.Text;
import io.ibmad.transport.MadTransport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes the datagrams of all programs on one loopback socket, and opens a port for each program that connects. */
public final class Server implements AutoCloseable {
    /** The value of SIM_HOST that names the fabric's local port. */
    public static final String LOCAL_PORT = "(local port)";

    private static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");
    private static final int RECEIVE_BUFFER_BYTES = 4 << 20;

    static final System.Logger LOG = System.getLogger(Server.class.getName());

    private final Simulation simulation;
    private final Port local;

    private final DatagramChannel socket;
    private final InetSocketAddress address;
    private final ScheduledExecutorService reaper;
    private final Thread thread;

    /** Each program under both its addresses. The server's monitor guards this. */
    private final Map<SocketAddress, Program> programs = new HashMap<>();

    private record Program(SocketAddress control, SocketAddress data, Port port, Client client, Claims claims) {}

    public Server(Simulation simulation, Port local) {
        this.simulation = simulation;
        this.local = local;

        try {
            socket = DatagramChannel.open(StandardProtocolFamily.INET)
                    .setOption(StandardSocketOptions.SO_RCVBUF, RECEIVE_BUFFER_BYTES)
                    .bind(new InetSocketAddress(LOOPBACK, 0));
            address = (InetSocketAddress) socket.getLocalAddress();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot open a UDP socket on 127.0.0.1: " + e.getMessage(), e);
        }
        thread = Thread.ofPlatform().name("ibmad-ibsim-server").daemon().unstarted(this::serve);
        thread.start();
        // A timeout on the socket could do this too, but would triple the system calls for each MAD.
        reaper = Executors.newSingleThreadScheduledExecutor(
                Thread.ofPlatform().name("ibmad-ibsim-reaper").daemon().factory());
        var _ = reaper.scheduleWithFixedDelay(this::disconnectKilled, 1, 1, TimeUnit.SECONDS);
    }

    public InetSocketAddress address() {
        return address;
    }

    @Override
    public void close() {
        reaper.shutdown();
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        join(thread);
    }

    static void join(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void serve() {
        // One byte more than the longest, so that a longer datagram does not pass for one of those.
        ByteBuffer datagram = ByteBuffer.allocateDirect(Packet.SIZE + 1);
        while (socket.isOpen()) {
            try {
                SocketAddress from = socket.receive(datagram.clear());
                take(datagram.flip(), from);
            } catch (IOException | RuntimeException e) {
                // A test's own fault may throw. Programs would wait for ever if that ended this thread.
                LOG.log(socket.isOpen() ? Level.WARNING : Level.DEBUG, "A simulated port dropped a datagram: " + e);
            }
        }
        disconnectIf(_ -> true);
    }

    private synchronized void take(ByteBuffer datagram, SocketAddress from) {
        Program program = programs.get(from);
        if (datagram.limit() == Packet.SIZE && program != null) {
            program.client.send(Packet.decode(datagram));
        } else if (datagram.limit() == Control.SIZE) {
            byte[] bytes = new byte[Control.SIZE];
            datagram.get(bytes);
            Control control = new Control(bytes);
            if (!control.isValid()) {
                return;
            }
            try {
                answer(control, from, program);
            } catch (IbmadException | IllegalArgumentException e) {
                // The program learns only that it was refused.
                LOG.log(Level.WARNING, Text.printable(String.valueOf(e.getMessage())));
                control.refuse();
            }
            send(ByteBuffer.wrap(bytes), from);
        }
    }

    private void answer(Control control, SocketAddress from, @Nullable Program program) {
        if (control.type() == Control.CONNECT) {
            connect(control, from);
        } else if (program == null) {
            control.refuse();
        } else if (control.type() == Control.DISCONNECT) {
            disconnect(program);
        } else if (control.type() == Control.SET_ISSM && control.isSm()) {
            program.claims.manage();
        } else if (control.type() == Control.SET_ISSM) {
            program.claims.resign();
        } else {
            simulation.scheduler.run(() -> control.describe(program.port));
        }
    }

    private void connect(Control control, SocketAddress from) {
        SocketAddress data = new InetSocketAddress(LOOPBACK, control.dataPort());
        disconnectKilled();
        disconnect(programs.get(from));
        disconnect(programs.get(data));

        Port port = simulation.scheduler.call(() -> find(control.nodeName()));
        MadTransport transport = HostDevice.open(simulation, port);
        Client client = new Client(simulation.scheduler, transport, packet -> send(packet.encode(), data));
        Program program = new Program(from, data, port, client, new Claims(simulation, port, transport));
        programs.put(from, program);
        programs.put(data, program);
        if (control.isServer()) {
            program.claims.serve();
        }
        control.acceptConnection();
    }

    private void disconnect(@Nullable Program program) {
        if (program != null && programs.remove(program.control, program)) {
            programs.remove(program.data);
            program.claims.resign();
            program.client.close();
        }
    }

    /** A program that is killed does not disconnect. It is known by its free address, since a probe could crash a live one. */
    private void disconnectKilled() {
        disconnectIf(program -> isFree(program.data));
    }

    private synchronized void disconnectIf(Predicate<Program> gone) {
        programs.values().stream().distinct().filter(gone).toList().forEach(this::disconnect);
    }

    private static boolean isFree(SocketAddress address) {
        try (DatagramSocket _ = new DatagramSocket(address)) {
            return true;
        } catch (SocketException _) {
            return false;
        }
    }

    private Port find(String name) {
        if (name.isEmpty() || name.equals(LOCAL_PORT)) {
            return local;
        }
        Node node = simulation.subnet.nodes().stream()
                .filter(each -> isNamed(each, name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("SIM_HOST names no simulated node: \"" + name + '"'));
        return node.equals(local.node) ? local : node.firstCabledEndPort();
    }

    /** By its description, as far as a program can send that, or by the ID that it has in a topology file. */
    private static boolean isNamed(Node node, String name) {
        byte[] description = node.description().getBytes(UTF_8);
        return name.equals(new String(description, 0, Math.min(description.length, Control.NAME_BYTES), UTF_8))
                || (name.length() > 2
                        && name.toLowerCase(Locale.ROOT).matches("[hsr]-0*" + Long.toHexString(node.guid())));
    }

    private void send(ByteBuffer datagram, SocketAddress to) {
        try {
            socket.send(datagram, to);
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "A datagram for a program was dropped: " + e);
        }
    }
}
