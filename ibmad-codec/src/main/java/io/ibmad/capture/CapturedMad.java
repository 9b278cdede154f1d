package io.ibmad.capture;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.RmppHeader;
import io.ibmad.mad.SmpHeader;
import io.ibmad.mad.VendorHeader;
import io.ibmad.sa.SaHeader;
import io.ibmad.text.Numbers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** One message of a capture: a MAD, or a whole RMPP transfer. Immutable. Its keys are blanked on the way in. */
public final class CapturedMad {
    private final Instant time;
    private final Envelope envelope;
    private final int length;

    /** Padded with zeros to a whole MAD, so that every header can be read. */
    private final byte[] bytes;

    /** Copies the first {@code length} bytes of a message, and blanks M_Key, SM_Key and their like in the copy. */
    public CapturedMad(Instant time, Envelope envelope, byte[] message, int length) {
        this.time = time;
        this.envelope = envelope;
        this.length = length;
        bytes = new byte[Math.max(length, MadHeader.MAD_SIZE)];
        System.arraycopy(message, 0, bytes, 0, length);
        Keys.blank(bytes);
    }

    /** When the message was sent or received. */
    public Instant time() {
        return time;
    }

    /** Where it came from and went to. */
    public Envelope envelope() {
        return envelope;
    }

    /** A copy of the message. */
    public byte[] bytes() {
        return Arrays.copyOf(bytes, length);
    }

    /** A copy of what follows the class's headers. */
    public byte[] data() {
        return Arrays.copyOfRange(bytes, Math.min(length, managementClass().dataOffset()), length);
    }

    /** The class that the header names. */
    public ManagementClass managementClass() {
        return ManagementClass.of(bytes);
    }

    /** The header that every MAD has. */
    public MadHeader header() {
        return MadHeader.TYPE.decode(bytes);
    }

    /** That header, followed by those of the class. */
    public List<Attribute<?>> headers() {
        ManagementClass managementClass = managementClass();
        List<Attribute<?>> headers = new ArrayList<>(List.of(header()));
        if (managementClass.code() == ManagementClass.SUBNET_DIRECTED.code()) {
            headers.add(SmpHeader.TYPE.decode(bytes));
        }
        if (Rmpp.isActive(bytes)) {
            headers.add(RmppHeader.TYPE.decode(bytes));
        }
        if (managementClass.code() == ManagementClass.ADMINISTRATION.code()) {
            headers.add(SaHeader.TYPE.decode(bytes));
        }
        if (managementClass.hasOui()) {
            headers.add(VendorHeader.TYPE.decode(bytes));
        }
        return List.copyOf(headers);
    }

    /** The kind of attribute that the message carries, if this library knows it. */
    public Optional<AttributeType<?>> attributeType() {
        return Catalogue.typeOf(bytes);
    }

    /** The attribute, or each record of a table. Empty if its kind is unknown; one that is cut short is left out. */
    public List<Attribute<?>> attributes() {
        List<Attribute<?>> attributes = new ArrayList<>();
        attributeType().ifPresent(type -> {
            for (int offset : Catalogue.offsets(type, bytes)) {
                if (offset + type.size() <= length) {
                    attributes.add(type.decode(bytes, offset));
                }
            }
        });
        return List.copyOf(attributes);
    }

    /** Sums the message up, as in {@code LID 4 > 1 SubnAdm Get(PathRecord)}. */
    @Override
    public String toString() {
        MadHeader header = header();
        String attribute = attributeType().map(AttributeType::name).orElse(Numbers.hex(header.attributeId(), 4));
        return "LID " + envelope.source() + " > " + envelope.destination() + " " + managementClass() + " "
                + header.method() + "(" + attribute + ")";
    }

    byte[] padded() {
        return bytes;
    }

    int length() {
        return length;
    }
}
