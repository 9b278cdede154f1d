package io.ibmad.mad;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.MadStatus;
import io.ibmad.failure.MalformedMadException;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.internal.codec.mad.Headers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A whole message of any class, as bytes: one MAD, or a joined RMPP transfer. Immutable. */
public final class Mad {
    /** Padded with zeros to a whole MAD, so that every header can be read. */
    private final byte[] bytes;

    private final int length;

    private Mad(byte[] bytes, int length) {
        this.bytes = bytes;
        this.length = length;
    }

    /** Copies the first {@code length} bytes of a message, headers included. */
    public static Mad of(byte[] message, int length) {
        Numbers.checkRange("length", length, 0, message.length);
        byte[] bytes = new byte[Math.max(length, MadHeader.MAD_SIZE)];
        System.arraycopy(message, 0, bytes, 0, length);
        return new Mad(bytes, length);
    }

    /**
     * A request with no data.
     *
     * @param modifier all 32 bits, unsigned
     */
    public static Mad request(ManagementClass managementClass, Method method, int attributeId, int modifier) {
        byte[] bytes = new byte[MadHeader.MAD_SIZE];
        Headers.write(bytes, managementClass, method, attributeId, modifier);
        return new Mad(bytes, bytes.length);
    }

    /**
     * This message's headers, followed by other data. Data that fits one MAD is padded with zeros. Longer data makes an
     * RMPP message, and is refused if the class has no RMPP.
     */
    public Mad withData(byte[] data) {
        ManagementClass managementClass = managementClass();
        int offset = managementClass.dataOffset(header().attributeId());
        if (!managementClass.allowsRmpp()) {
            int room = managementClass.isSubnetManagement() ? SmpHeader.DATA_SIZE : MadHeader.MAD_SIZE - offset;
            Numbers.checkRange("data length", data.length, 0, room);
        }
        byte[] copy = Arrays.copyOf(Arrays.copyOf(bytes, offset), Math.max(MadHeader.MAD_SIZE, offset + data.length));
        System.arraycopy(data, 0, copy, offset, data.length);
        if (copy.length > MadHeader.MAD_SIZE) {
            Headers.activateRmpp(copy);
        }
        return new Mad(copy, copy.length);
    }

    /** The response to this request, with the same data until {@link #withData} replaces it. */
    public Mad response(MadStatus status) {
        byte[] copy = bytes.clone();
        Headers.turnIntoResponse(copy, status);
        return new Mad(copy, length);
    }

    /** The class that the header names. */
    public ManagementClass managementClass() {
        return ManagementClass.of(bytes);
    }

    /** The header that every MAD has, with its method, status and attribute. */
    public MadHeader header() {
        return MadHeader.TYPE.decode(bytes);
    }

    /** A copy of the whole message. */
    public byte[] bytes() {
        return Arrays.copyOf(bytes, length);
    }

    /** A copy of the data: what follows the class's headers, and in an SMP precedes the paths. */
    public byte[] data() {
        ManagementClass managementClass = managementClass();
        int offset = managementClass.dataOffset(header().attributeId());
        int end = managementClass.isSubnetManagement() ? Math.min(length, offset + SmpHeader.DATA_SIZE) : length;
        return Arrays.copyOfRange(bytes, Math.min(offset, end), end);
    }

    /**
     * Decodes the start of the data.
     *
     * @throws MalformedMadException if the data is too short
     */
    public <A extends Attribute<A>> A data(AttributeType<A> type) {
        return type.decode(data());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Mad mad && length == mad.length && Arrays.equals(bytes, mad.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    /** Names class, method and attribute, as in {@code Perf Get(0x0012)}. Data is left out, since it may hold keys. */
    @Override
    public String toString() {
        MadHeader header = header();
        return managementClass() + " " + header.method() + "(" + Numbers.hex(header.attributeId(), 4) + ")";
    }
}
