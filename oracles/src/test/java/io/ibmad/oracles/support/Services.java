package io.ibmad.oracles.support;

import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.internal.wire.SaRequests;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.record.ServiceRecord;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.Host;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.PortChoice;
import io.ibmad.transport.Timekeeper;

/** Gives the subnet administrator a ServiceRecord to show, which the library itself only reads. */
public final class Services {
    private Services() {}

    /** Registers a service of the local port, for good. */
    public static void register(String name) {
        try (MadTransport port = PortChoice.open(Host.local())) {
            byte[] mad = new byte[MadHeader.MAD_SIZE];
            Headers.write(mad, ManagementClass.ADMINISTRATION, Method.SET, ServiceRecord.TYPE.id(), 0);
            SaQuery<ServiceRecord> service = SaQuery.of(ServiceRecord.TYPE)
                    .where(ServiceRecord.SERVICE_ID, 0xabcdef)
                    .where(ServiceRecord.SERVICE_GID, port.localPort().gid())
                    .where(ServiceRecord.SERVICE_P_KEY, 0xffff)
                    .where(ServiceRecord.SERVICE_LEASE, ServiceRecord.SERVICE_LEASE.max())
                    .where(ServiceRecord.SERVICE_NAME, name)
                    .where(ServiceRecord.DATA_16.get(2), 0xbeef)
                    .where(ServiceRecord.DATA_64.get(0), 0x1111);
            SaRequests.encode(service, mad);
            port.send(
                    mad, mad.length, MadAddress.generalServices(port.localPort().smLid(), 0, 0xffff), 60_000);
            Await.until("the service is registered", () -> port.receive(new Delivery(), Timekeeper.NEVER));
        }
    }
}
