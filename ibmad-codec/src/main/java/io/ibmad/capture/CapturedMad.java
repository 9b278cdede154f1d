package io.ibmad.capture;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.mad.Mad;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.RmppHeader;
import io.ibmad.mad.SmpHeader;
import io.ibmad.mad.VendorHeader;
import io.ibmad.sa.SaHeader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * One message of a capture.
 *
 * @param time when it was sent or received
 * @param envelope where it came from and went to
 * @param mad the message, which never holds a key
 */
public record CapturedMad(Instant time, Envelope envelope, Mad mad) {
    /** Blanks M_Key, SM_Key and their like, wherever the message has them. */
    public CapturedMad {
        byte[] message = mad.bytes();
        byte[] padded = pad(message);
        Keys.blank(padded);
        mad = Mad.of(padded, message.length);
    }

    /** The header of every MAD, followed by those of the class. */
    public List<Attribute<?>> headers() {
        ManagementClass managementClass = mad.managementClass();
        byte[] bytes = pad(mad.bytes());
        List<Attribute<?>> headers = new ArrayList<>(List.of(mad.header()));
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

    /** The attribute, or each record of a table. Empty if its kind is unknown; one that is cut short is left out. */
    public List<Attribute<?>> attributes() {
        byte[] message = mad.bytes();
        List<Attribute<?>> attributes = new ArrayList<>();
        attributeType().ifPresent(type -> {
            for (int offset : Catalogue.offsets(type, pad(message))) {
                if (offset + type.size() <= message.length) {
                    attributes.add(type.decode(message, offset));
                }
            }
        });
        return List.copyOf(attributes);
    }

    private Optional<AttributeType<?>> attributeType() {
        return Catalogue.typeOf(mad.managementClass(), mad.header().attributeId());
    }

    private static byte[] pad(byte[] message) {
        return message.length < MadHeader.MAD_SIZE ? Arrays.copyOf(message, MadHeader.MAD_SIZE) : message;
    }

    /** Sums the message up, as in {@code LID 4 > 1 SubnAdm Get(PathRecord)}. */
    @Override
    public String toString() {
        MadHeader header = mad.header();
        String attribute = attributeType().map(AttributeType::name).orElse(Numbers.hex(header.attributeId(), 4));
        return "LID " + envelope.source() + " > " + envelope.destination() + " " + mad.managementClass() + " "
                + header.method() + "(" + attribute + ")";
    }
}
