package io.ibmad.sa.record;

import static io.ibmad.attribute.Format.Plain.GID;
import static io.ibmad.attribute.Format.Plain.KEY;
import static io.ibmad.attribute.Format.Plain.TEXT;

import io.ibmad.address.Gid;
import io.ibmad.address.PKey;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Layout;
import io.ibmad.sa.SaRecord;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A service that a port has registered.
 *
 * <p>Source: IBA 15.2.5.14.
 */
public final class ServiceRecord extends SaRecord<ServiceRecord> {
    private static final Layout<ServiceRecord> LAYOUT = new Layout<>();

    public static final Field<ServiceRecord> SERVICE_ID = LAYOUT.hex("ServiceID", 0, 64);
    public static final Field<ServiceRecord> SERVICE_GID = LAYOUT.field("ServiceGID", 64, 128, GID);
    public static final Field<ServiceRecord> SERVICE_P_KEY = LAYOUT.hex("ServiceP_Key", 192, 16);
    public static final Field<ServiceRecord> SERVICE_LEASE = LAYOUT.decimal("ServiceLease", 224, 32);
    public static final Field<ServiceRecord> SERVICE_KEY = LAYOUT.field("ServiceKey", 256, 128, KEY);
    public static final Field<ServiceRecord> SERVICE_NAME = LAYOUT.field("ServiceName", 384, 512, TEXT);

    /** The service's own 16 values of 8 bits, to be read with {@link #get}. */
    public static final List<Field<ServiceRecord>> DATA_8 = data(896, 8);

    /** The service's own 8 values of 16 bits, to be read with {@link #get}. */
    public static final List<Field<ServiceRecord>> DATA_16 = data(1024, 16);

    /** The service's own 4 values of 32 bits, to be read with {@link #get}. */
    public static final List<Field<ServiceRecord>> DATA_32 = data(1152, 32);

    /** The service's own 2 values of 64 bits, to be read with {@link #get}. */
    public static final List<Field<ServiceRecord>> DATA_64 = data(1280, 64);

    public static final AttributeType<ServiceRecord> TYPE =
            LAYOUT.type("ServiceRecord", 0x0031, 176, ServiceRecord::new);

    private ServiceRecord(byte[] bytes) {
        super(bytes);
    }

    private static List<Field<ServiceRecord>> data(int offset, int width) {
        return IntStream.range(0, 128 / width)
                .mapToObj(i -> LAYOUT.hex("ServiceData" + width + "." + (i + 1), offset + i * width, width))
                .toList();
    }

    @Override
    public AttributeType<ServiceRecord> type() {
        return TYPE;
    }

    /** Identifies the service on its port. */
    public long serviceId() {
        return get(SERVICE_ID);
    }

    /** The port that offers the service. */
    public Gid serviceGid() {
        return getGid(SERVICE_GID);
    }

    /** The partition in which the service is offered. */
    public PKey servicePKey() {
        return new PKey(getInt(SERVICE_P_KEY));
    }

    /** The seconds until the registration ends; all ones for never. */
    public long serviceLease() {
        return get(SERVICE_LEASE);
    }

    /** The secret that guards the registration; zero unless the query had the SM_Key. */
    public byte[] serviceKey() {
        return getBytes(SERVICE_KEY);
    }

    /** The name, which the remote host chose. */
    public String serviceName() {
        return getText(SERVICE_NAME);
    }
}
