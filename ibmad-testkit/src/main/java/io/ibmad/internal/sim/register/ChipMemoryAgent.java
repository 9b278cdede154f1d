package io.ibmad.internal.sim.register;

import io.ibmad.failure.MadStatus;
import io.ibmad.internal.sim.model.Panel;
import io.ibmad.internal.sim.wire.Agent;
import io.ibmad.internal.sim.wire.Refusal;
import io.ibmad.internal.sim.wire.Request;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;

/**
 * The few words of chip memory that mstflint's tools need in order to start: which chip this is, and a command mailbox
 * that allows every register. Other words read 0, and writes are ignored.
 *
 * <p>Source: mstflint's {@code mtcr_ul/}.
 */
public final class ChipMemoryAgent implements Agent {
    private static final int CHIP_MEMORY = 0x0050;

    /** The form of register access that the tools try first. Refused, they turn to the block form. */
    private static final int REGISTER_BY_SET = 0xff52;

    private static final int DATA = 32;
    private static final int HARDWARE_ID = 0xf0014;
    private static final int MAILBOX = 0x300000;
    private static final int MAILBOX_VERSION_1 = 1 << 24;
    private static final int ALLOWS_EVERY_REGISTER = 1 << 29;

    public ChipMemoryAgent() {}

    @Override
    public boolean takes(Request request) {
        return (request.attributeId() == CHIP_MEMORY || request.attributeId() == REGISTER_BY_SET)
                && Panel.of(request.node()).hasRegisters();
    }

    /** The modifier holds the address in its first byte and its last two, and between them the number of words. */
    @Override
    public byte[] answer(Request request) throws Refusal {
        Refusal.unlessSupported(request.attributeId() == CHIP_MEMORY);
        request.requireGetOrSet(1);
        int address = request.modifier() >>> 24 << 16 | (request.modifier() & 0xffff);
        IntBuffer words = ByteBuffer.wrap(request.mad()).position(DATA).asIntBuffer();
        for (int i = 0; i < Math.min(request.modifier() >> 16 & 0x3f, words.capacity()); i++) {
            words.put(i, word(request.node().deviceId(), address + Integer.BYTES * i));
        }
        return request.respond(MadStatus.OK);
    }

    private static int word(int deviceId, int address) {
        return switch (address) {
            case HARDWARE_ID -> hardwareId(deviceId);
            // Each family of chips has its own place for the mailbox's address.
            case 0, 0x100000, 0x200000 -> MAILBOX_VERSION_1 | MAILBOX;
            case MAILBOX -> ALLOWS_EVERY_REGISTER;
            default -> 0;
        };
    }

    private static int hardwareId(int deviceId) {
        return switch (deviceId) {
            case 0xd2f0 -> 0x24d; // Quantum
            case 0xd2f2 -> 0x257; // Quantum-2
            case 0xd2f4 -> 0x25b; // Quantum-3
            case 0x101b -> 0x20f; // ConnectX-6
            case 0x1021 -> 0x218; // ConnectX-7
            case 0x1023 -> 0x21e; // ConnectX-8
            default -> 0;
        };
    }
}
