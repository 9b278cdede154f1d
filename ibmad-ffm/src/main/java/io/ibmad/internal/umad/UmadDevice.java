package io.ibmad.internal.umad;

import io.ibmad.internal.linux.NativeBuffer;
import io.ibmad.internal.linux.SystemCalls;
import io.ibmad.internal.linux.UmadRequest;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.mad.VendorHeader;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One open {@code /dev/infiniband/umadN} and its agents. The transport's sending lock guards all changes. */
final class UmadDevice {
    // struct ib_user_mad_reg_req
    private static final int REQUEST_SIZE = 28;
    private static final int METHOD_MASK = 4;
    private static final int QUEUE_PAIR = 20;
    private static final int CLASS = 21;
    private static final int CLASS_VERSION = 22;
    private static final int OUI = 23;
    private static final int RMPP_VERSION = 26;

    private final SystemCalls calls;
    private final String path;
    private final String portName;
    private final List<Agent> agents = new ArrayList<>();
    private int descriptor = -1;

    /** A registration with the kernel. It receives the requests of its methods; with none, it is a plain client. */
    static final class Agent {
        private final ManagementClass managementClass;
        private final Method[] methods;
        private int id;

        private Agent(ManagementClass managementClass, Set<Method> methods) {
            this.managementClass = managementClass;
            this.methods = methods.toArray(new Method[0]);
        }

        int id() {
            return id;
        }

        ManagementClass managementClass() {
            return managementClass;
        }

        private boolean hasClassOf(byte[] mad) {
            return managementClass.code() == MadHeader.MANAGEMENT_CLASS.get(mad, 0)
                    && managementClass.version() == MadHeader.CLASS_VERSION.get(mad, 0)
                    && (!managementClass.hasOui() || managementClass.oui() == VendorHeader.OUI.get(mad, 0));
        }

        private boolean answersWith(long methodCode) {
            for (Method method : methods) {
                if (Method.responseTo(method.code()) == methodCode) {
                    return true;
                }
            }
            return false;
        }
    }

    UmadDevice(SystemCalls calls, String path, String portName) {
        this.calls = calls;
        this.path = path;
        this.portName = portName;
        reopen();
    }

    /** Opens the file anew and restores its claims. Whatever was queued or pending is lost. */
    void reopen() {
        close();
        int result = calls.openDevice(path);
        if (result >= 0) {
            descriptor = result;
            result = calls.ioctl(descriptor, UmadRequest.ENABLE_PKEY, new NativeBuffer(0));
        }
        if (result < 0) {
            close();
            throw Refusals.toOpen(portName, path, -result);
        }
        for (Agent agent : agents) {
            register(agent);
        }
    }

    int descriptor() {
        return descriptor;
    }

    /**
     * The agent that sends a MAD. A response leaves through the agent that received its request, because the kernel
     * delivers RMPP's acknowledgements there. Any other MAD uses the class's client, which registers on first use.
     */
    Agent senderOf(byte[] mad) {
        Agent client = null;
        for (int i = 0; i < agents.size(); i++) {
            Agent agent = agents.get(i);
            if (agent.hasClassOf(mad)) {
                if (agent.answersWith(MadHeader.METHOD.get(mad, 0))) {
                    return agent;
                }
                client = agent.methods.length == 0 ? agent : client;
            }
        }
        return client != null ? client : add(ManagementClass.of(mad), Set.of());
    }

    Agent add(ManagementClass managementClass, Set<Method> methods) {
        Agent agent = new Agent(managementClass, methods);
        register(agent);
        agents.add(agent);
        return agent;
    }

    void remove(Agent agent) {
        if (agents.remove(agent) && descriptor >= 0) {
            NativeBuffer id = new NativeBuffer(Integer.BYTES);
            id.bytes().putInt(0, agent.id);
            // This fails only if the device was removed, and then the agent is gone already.
            calls.ioctl(descriptor, UmadRequest.UNREGISTER_AGENT, id);
        }
    }

    private void register(Agent agent) {
        ManagementClass managementClass = agent.managementClass;
        NativeBuffer request = new NativeBuffer(REQUEST_SIZE);
        ByteBuffer bytes = request.bytes();
        for (Method method : agent.methods) {
            int word = METHOD_MASK + method.code() / Long.SIZE * Long.BYTES;
            bytes.putLong(word, bytes.getLong(word) | 1L << (method.code() % Long.SIZE));
        }
        bytes.put(QUEUE_PAIR, (byte) (managementClass.isSubnetManagement() ? 0 : 1))
                .put(CLASS, (byte) managementClass.code())
                .put(CLASS_VERSION, (byte) managementClass.version())
                .put(OUI, (byte) (managementClass.oui() >>> 16))
                .put(OUI + 1, (byte) (managementClass.oui() >>> 8))
                .put(OUI + 2, (byte) managementClass.oui())
                .put(RMPP_VERSION, (byte) (managementClass.allowsRmpp() ? 1 : 0));
        int result = calls.ioctl(descriptor, UmadRequest.REGISTER_AGENT, request);
        if (result < 0) {
            throw Refusals.toRegister(portName, managementClass, agent.methods.length > 0, -result);
        }
        agent.id = bytes.getInt(0);
    }

    void close() {
        if (descriptor >= 0) {
            calls.close(descriptor);
            descriptor = -1;
        }
    }
}
