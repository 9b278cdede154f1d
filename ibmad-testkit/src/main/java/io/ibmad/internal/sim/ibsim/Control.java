package io.ibmad.internal.sim.ibsim;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.internal.sim.agent.Attributes;
import io.ibmad.internal.sim.model.Port;
import io.ibmad.smp.NodeInfo;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A control datagram, ibsim's {@code sim_ctl}. Its numbers are in the machine's order. It is answered in place. */
final class Control {
    static final int SIZE = 80;

    static final int CONNECT = 1;
    static final int DISCONNECT = 2;
    static final int SET_ISSM = 9;

    /** The longest name of a node that a program can send, in bytes. */
    static final int NAME_BYTES = 31;

    private static final int ERROR = 0;
    private static final int GET_VENDOR = 4;
    private static final int GET_NODE_INFO = 7;
    private static final int GET_PORT_INFO = 8;
    private static final int GET_P_KEYS = 10;

    private static final int MAGIC = 0xdeadbeef;
    private static final int TYPE = 8;
    private static final int DATA = 16;
    private static final int CONNECT_IS_SERVER = DATA + 8;
    private static final int CONNECT_NAME = DATA + 12;

    /**
     * A program sends its MADs to the server's port plus its own number plus one, in 16 bits. This number makes that the
     * server's port again, so one socket serves any number of programs.
     */
    private static final int CLIENT_NUMBER = 0xffff;

    private final byte[] datagram;
    private final ByteBuffer fields;

    Control(byte[] datagram) {
        this.datagram = datagram;
        fields = ByteBuffer.wrap(datagram).order(ByteOrder.nativeOrder());
    }

    boolean isValid() {
        return fields.getInt(0) == MAGIC;
    }

    int type() {
        return fields.getInt(TYPE);
    }

    /** In CONNECT, the UDP port on which the program takes MADs. */
    int dataPort() {
        return fields.getInt(DATA) & 0xffff;
    }

    /** In CONNECT, whether SIM_SET_ISSM is set, by which a program asks for all requests that arrive at its port. */
    boolean isServer() {
        return fields.getInt(CONNECT_IS_SERVER) != 0;
    }

    /** In CONNECT, the value of SIM_HOST. */
    String nodeName() {
        int length = 0;
        while (length < NAME_BYTES && datagram[CONNECT_NAME + length] != 0) {
            length++;
        }
        return new String(datagram, CONNECT_NAME, length, UTF_8);
    }

    /** In SET_ISSM, whether the program opened the issm device, rather than closed it. */
    boolean isSm() {
        return fields.getInt(DATA) != 0;
    }

    void acceptConnection() {
        fields.putInt(DATA, CLIENT_NUMBER);
    }

    void refuse() {
        fields.putInt(TYPE, ERROR);
    }

    /** Answers one of the questions from which libumad2sim makes its sysfs files. */
    void describe(Port port) {
        NodeInfo node = Attributes.nodeInfo(port);
        switch (type()) {
            case GET_VENDOR ->
                fields.putInt(DATA, node.vendorId())
                        .putInt(DATA + 4, node.deviceId())
                        .putInt(DATA + 8, (int) node.get(NodeInfo.REVISION))
                        .putLong(DATA + 16, 0);
            // libumad2sim takes the port's GUID to be the node's plus the port's number, which on today's adapters it
            // is not. A subnet manager finds its own port by that GUID, so the node's GUID is changed to fit.
            case GET_NODE_INFO ->
                node.toBuilder()
                        .set(NodeInfo.NODE_GUID, port.guid() - port.number)
                        .build()
                        .encode(datagram, DATA);
            case GET_PORT_INFO -> Attributes.portInfo(port, port.number).encode(datagram, DATA);
            case GET_P_KEYS -> Attributes.pKeys(port, 0).encode(datagram, DATA);
            default -> refuse();
        }
    }
}
