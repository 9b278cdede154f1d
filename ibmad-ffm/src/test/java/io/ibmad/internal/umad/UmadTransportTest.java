package io.ibmad.internal.umad;

import static io.ibmad.mad.ManagementClass.ADMINISTRATION;
import static io.ibmad.mad.ManagementClass.PERFORMANCE;
import static io.ibmad.mad.ManagementClass.SUBNET_DIRECTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.address.Gid;
import io.ibmad.address.Lid;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.PortUnavailableException.Reason;
import io.ibmad.failure.TransportException;
import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.internal.linux.Errno;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadAddress.GlobalRoute;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Timekeeper;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UmadTransportTest {
    private static final MadAddress TARGET = MadAddress.generalServices(new Lid(7), 0, MadAddress.DEFAULT_P_KEY);
    private static final MadAddress DIRECTED = MadAddress.subnetManagement(Lid.PERMISSIVE);
    private static final String SHARED_GID = "fe80:0000:0000:0000:b859:9f03:0000:0099";
    private static final MadAddress FAR = new MadAddress(
            new Lid(0x1234), 1, 5, 3, 0x8002, new GlobalRoute(Gid.parse("fe80::1:2"), 4, 9, 0x20, 0xabcde));

    private final FakeLinux linux = new FakeLinux();
    private final FakeLinux.Port port = linux.port("mlx5_0", 1).with("pkeys/1", "0x8002");
    private final MadTransport transport = linux.host().open("mlx5_0", 1);
    private final Delivery delivery = new Delivery();

    @Test
    void theHeaderMixesByteOrdersAsLinuxWants() {
        send(transport, ADMINISTRATION, Method.GET, TARGET);
        send(transport, PERFORMANCE, Method.GET, FAR);

        assertThat(hex(port.written.getLast(), 0, 68))
                .isEqualTo("01000000" + "00000000" + "e8030000" + "00000000" + "00000000" // id, timeout
                        + "00000001" + "80010000" + "1234" + "05" + "03" // QP, Q_Key, LID, SL, path bits
                        + "01040920" + "fe800000000000000000000000010002" + "000abcde" // global route
                        + "0100" + "000000000000" + "01040101"); // P_Key index, and the MAD
    }

    @Test
    void aRequestsSourceIsWhereItsResponseGoes() {
        send(transport, PERFORMANCE, Method.GET, FAR);
        port.queue.add(port.written.getFirst());

        assertThat(transport.receive(delivery, 0)).isTrue();
        assertThat(delivery.source()).contains(FAR);
    }

    @Test
    void eachClassRegistersOnceAndAResponseLeavesThroughTheClaim() {
        ManagementClass vendor = new ManagementClass(0x32, 1, 0x001405);
        send(transport, vendor, Method.GET, TARGET);
        send(transport, vendor, Method.GET, TARGET);
        transport.claim(vendor, Set.of(Method.GET, Method.of(0x41)));
        send(transport, vendor, Method.GET_RESPONSE, TARGET);

        assertThat(port.registrations)
                .extracting(request -> hex(request, 4, 27))
                .containsExactly(
                        "0000000000000000" + "0000000000000000" + "013201" + "001405" + "01",
                        "0200000000000000" + "0200000000000000" + "013201" + "001405" + "01");
        assertThat(port.written).extracting(header -> header.getInt(0)).containsExactly(0, 0, 1);
    }

    @Test
    void aPortThatRequiresAGlobalRouteGetsOneForTheAdministrator() {
        port.writeErrors.add(Errno.EINVAL);
        send(transport, ADMINISTRATION, Method.GET, TARGET);
        send(transport, ADMINISTRATION, Method.GET, TARGET);

        assertThat(port.written)
                .extracting(header -> hex(header, 32, 52))
                .hasSize(2)
                .containsOnly("0100ff00" + "fec0000000000007" + "0200000000000002");
    }

    @ParameterizedTest
    @CsvSource({"mlx5_1, 1", "smi0, 1", "smi0, 3"})
    void aMultiPlaneAdapterSplitsItsTrafficUnderEitherName(String name, int plane) {
        FakeLinux.Port general = parent();
        FakeLinux.Port subnet = planes().get(plane - 1);
        MadTransport split = linux.host().open(name, plane);

        send(split, SUBNET_DIRECTED, Method.GET, DIRECTED);
        send(split, PERFORMANCE, Method.GET, TARGET);
        subnet.queue.add(response(256));
        general.queue.add(response(256));

        assertThat(subnet.written).extracting(mad -> hex(mad, 65, 66)).containsExactly("81");
        assertThat(general.written).extracting(mad -> hex(mad, 65, 66)).containsExactly("04");
        assertThat(split.localPort().name()).isEqualTo("mlx5_1 port 1 plane " + plane);
        assertThat(split.localPort().smpPortNumber()).isEqualTo(plane);
        assertThat(split.receive(delivery, 0)).isTrue();
        assertThat(split.receive(delivery, 0)).isTrue();
    }

    @Test
    void anSmiDeviceThatCannotBeOpenedFailsOnlySmps() {
        FakeLinux.Port general = parent();
        planes().forEach(plane -> plane.openError = Errno.ENOENT);
        MadTransport split = linux.host().open("mlx5_1", 1);

        assertFails(
                () -> send(split, SUBNET_DIRECTED, Method.GET, DIRECTED),
                Reason.SMPS_BLOCKED,
                "smi0 port 1, cannot be opened: /dev/infiniband/umad2 does not exist. In a container, pass it in");
        send(split, PERFORMANCE, Method.GET, TARGET);
        assertThat(general.written).extracting(mad -> hex(mad, 65, 66)).containsExactly("04");
    }

    private FakeLinux.Port parent() {
        return linux.port("mlx5_1", 1).with("gids/0", SHARED_GID).with("cap_mask", "0x00010400");
    }

    private List<FakeLinux.Port> planes() {
        return IntStream.rangeClosed(1, 4)
                .mapToObj(plane ->
                        linux.port("smi0", plane).with("gids/0", SHARED_GID).with("cap_mask", "0x00000000"))
                .toList();
    }

    @Test
    void aLargeMessageIsReadAgainWithRoomForIt() {
        port.queue.add(response(5000).put(64 + 4999, (byte) 42));

        assertThat(transport.receive(delivery, 0)).isTrue();
        assertThat(delivery.length()).isEqualTo(5000);
        assertThat(delivery.bytes()[4999]).isEqualTo((byte) 42);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, Integer.MAX_VALUE, 0, 1000})
    void aMessageOfAnAbsurdOrFalseLengthIsDroppedAndClaimsSurvive(int claimedLength) {
        transport.claim(ADMINISTRATION, Set.of(Method.REPORT));
        port.queue.add(response(5000).putInt(16, claimedLength));

        assertThat(transport.receive(delivery, 0)).isTrue();
        assertThat(delivery.length()).isEqualTo(MadHeader.SIZE);
        assertThat(delivery.isTimeout()).isFalse();
        assertThat(transport.receive(delivery, 0)).isFalse();
        assertThat(port.registrations).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "93, 0, SMPS_BLOCKED, no queue pair 0",
        "13, 0, SMPS_BLOCKED, SELinux",
        "32, 0, DEVICE_REMOVED, removed",
        "0, 5, DEVICE_REMOVED, removed"
    })
    void errorsOfThePortHaveTheirReason(int registerError, int writeError, Reason reason, String text) {
        port.registerError = registerError;
        port.writeErrors.add(writeError);
        assertFails(() -> send(transport, SUBNET_DIRECTED, Method.GET, TARGET), reason, text);
    }

    @ParameterizedTest
    @CsvSource({
        "0xa651e848, 1, virtual function or a secure host",
        "0xa651e848, 13, SELinux",
        "0xa651e848, 22, missing or wrong M_Key",
        "0x2651ec48, 22, 'disabled on it, as on a virtual function'"
    })
    void afterARefusedSmpNoMoreAreWrittenAndOtherClassesGoOn(String capabilities, int errno, String cause) {
        port.with("cap_mask", capabilities).writeErrors.add(errno);
        MadTransport blocked = linux.host().open("mlx5_0", 1);

        assertFails(() -> send(blocked, SUBNET_DIRECTED, Method.GET, DIRECTED), Reason.SMPS_BLOCKED, cause);
        assertFails(() -> send(blocked, ManagementClass.SUBNET, Method.GET, TARGET), Reason.SMPS_BLOCKED, cause);
        send(blocked, PERFORMANCE, Method.GET, TARGET);

        assertThat(port.written).extracting(mad -> hex(mad, 65, 66)).containsExactly("04");
    }

    @Test
    void aSetThatTheAdapterRefusesBlocksNoGet() {
        port.writeErrors.add(Errno.EINVAL);
        assertThatThrownBy(() -> send(transport, SUBNET_DIRECTED, Method.SET, DIRECTED))
                .isInstanceOf(TransportException.class)
                .hasMessageContaining("M_Key");
        send(transport, SUBNET_DIRECTED, Method.GET, DIRECTED);
        assertThat(port.written).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {Errno.EMFILE, Errno.EIO, Errno.EINVAL})
    void aPassingErrorOfSysfsKeepsTheLastState(int errno) {
        port.with("lid", "0x2b");
        assertThat(transport.localPort().lid()).isEqualTo(new Lid(0x2b));
        linux.fileError = errno;
        assertThat(transport.localPort().lid()).isEqualTo(new Lid(0x2b));
    }

    @ParameterizedTest
    @ValueSource(ints = {Errno.ENOENT, Errno.ENODEV})
    void aPortThatLeftSysfsWasRemoved(int errno) {
        linux.fileError = errno;
        assertFails(transport::localPort, Reason.DEVICE_REMOVED, "removed");
    }

    @Test
    void aRefusedMadFailsAlone() {
        port.writeErrors.add(Errno.EINVAL);
        assertThatThrownBy(() -> send(transport, SUBNET_DIRECTED, Method.GET, TARGET))
                .isInstanceOf(TransportException.class)
                .hasMessageContaining("must leave by the port that is open");
        send(transport, SUBNET_DIRECTED, Method.GET, TARGET);
        assertThat(port.written).hasSize(1);
    }

    @Test
    void aSignalEndsAWaitQuietlyButAPollErrorMeansRemoval() {
        assertThat(transport.receive(delivery, Timekeeper.NEVER)).isFalse();

        port.pollEvents = 8;
        assertThatExceptionOfType(PortUnavailableException.class)
                .isThrownBy(() -> transport.receive(delivery, Timekeeper.NEVER))
                .returns(Reason.DEVICE_REMOVED, PortUnavailableException::reason);
    }

    private static void assertFails(ThrowingCallable call, Reason reason, String text) {
        assertThatExceptionOfType(PortUnavailableException.class)
                .isThrownBy(call)
                .withMessageContaining(text)
                .returns(reason, PortUnavailableException::reason);
    }

    private static void send(MadTransport through, ManagementClass managementClass, Method method, MadAddress to) {
        byte[] mad = new byte[MadHeader.MAD_SIZE];
        Headers.write(mad, managementClass, method, 1, 0);
        through.send(mad, mad.length, to, 1000);
    }

    private static ByteBuffer response(int length) {
        return ByteBuffer.allocate(64 + length)
                .order(ByteOrder.nativeOrder())
                .putInt(16, 64 + length)
                .put(64 + 3, (byte) 0x92);
    }

    private static String hex(ByteBuffer bytes, int from, int to) {
        byte[] part = new byte[to - from];
        bytes.get(from, part);
        return HexFormat.of().formatHex(part);
    }
}
