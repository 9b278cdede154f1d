package io.ibmad.oracles.transport;

import static io.ibmad.mad.ManagementClass.ADMINISTRATION;
import static io.ibmad.transport.MadTransport.NO_RESPONSE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ibmad.failure.FabricClosedException;
import io.ibmad.failure.MadStatus;
import io.ibmad.failure.PortUnavailableException;
import io.ibmad.failure.TransportException;
import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.oracles.support.Await;
import io.ibmad.transport.Delivery;
import io.ibmad.transport.MadAddress;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Timekeeper;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** The rules of {@link MadTransport}, which the real driver and the test kit must both keep. */
abstract class TransportContract {
    static final ManagementClass VENDOR = new ManagementClass(0x33, 1, 0x001405);

    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final int LONG = (int) PATIENCE.toMillis();
    private static final int SHORT = 50;

    MadTransport client;
    MadTransport server;
    private MadTransport.Claim claim;

    /** Opens the same port once more. */
    abstract MadTransport open();

    /** The address of that port. */
    abstract MadAddress self();

    /** Takes the port's adapter away. */
    abstract void removeDevice();

    /** Keeps a virtual clock from running on to a timeout as soon as a reader waits. */
    void holdClock() {}

    @BeforeEach
    final void openBoth() {
        client = open();
        server = open();
        claim = server.claim(VENDOR, Set.of(Method.GET));
    }

    @AfterEach
    final void closeBoth() {
        client.close();
        server.close();
    }

    @Test
    void aClaimedRequestIsDeliveredAndItsResponseReturns() {
        ask(0x7777_7777_0000_0001L, LONG);
        Delivery request = next(server);
        assertThat(MadHeader.TRANSACTION_ID.get(request.bytes(), 0) >>> 32).isNotEqualTo(0x7777_7777);
        request.bytes()[255] = 42;
        answer(request);

        Delivery response = expectResponse(1);
        assertThat(response.length()).isEqualTo(MadHeader.MAD_SIZE);
        assertThat(response.bytes()[255]).isEqualTo((byte) 42);
        assertThat(response.source()).isEmpty();
    }

    @Test
    void anUnansweredRequestIsSentOnceAndComesBackAsItsHeader() {
        ask(1, SHORT);
        next(server);

        Delivery timeout = next(client);
        assertThat(timeout.isTimeout()).isTrue();
        assertThat(timeout.length()).isEqualTo(MadHeader.SIZE);
        assertThat(MadHeader.TYPE.decode(timeout.bytes()).method()).isEqualTo(Method.GET);
        assertThat(lowId(timeout)).isEqualTo(1);
        assertThat(server.receive(new Delivery(), 0)).isFalse();
    }

    @Test
    void lateDuplicateAndUnexpectedResponsesVanish() {
        ask(1, SHORT);
        Delivery late = next(server);
        assertThat(next(client).isTimeout()).isTrue();
        answer(late);

        ask(2, NO_RESPONSE);
        answer(next(server));

        ask(3, LONG);
        Delivery twice = next(server);
        answer(twice);
        expectResponse(3);
        answer(twice);

        ask(4, LONG);
        answer(next(server));
        expectResponse(4);
    }

    @Test
    void aGetThatNobodyClaimsIsRefusedAtOnce() {
        claim.close();
        ask(1, LONG);
        assertThat(Headers.statusCode(expectResponse(1).bytes())).isEqualTo(MadStatus.UNSUPPORTED_ATTRIBUTE.code());
    }

    @Test
    void aMethodHasOneOwnerAtATime() {
        assertThatThrownBy(() -> client.claim(VENDOR, Set.of(Method.GET, Method.SET)))
                .isInstanceOf(TransportException.class);
        client.claim(VENDOR, Set.of(Method.SET));
        server.close();
        client.claim(VENDOR, Set.of(Method.GET));
    }

    @Test
    void givingUpAClaimLeavesOwnRequestsPending() {
        MadTransport.Claim other = client.claim(VENDOR, Set.of(Method.SET));
        ask(1, LONG);
        other.close();
        answer(next(server));
        expectResponse(1);
    }

    @Test
    void aPendingTransactionIdAndAnOversizedMadAreRefused() {
        ask(1, LONG);
        assertThatThrownBy(() -> ask(1, LONG)).isInstanceOf(TransportException.class);

        byte[] oversized = Arrays.copyOf(request(ManagementClass.PERFORMANCE, Method.GET, 2), 300);
        assertThatThrownBy(() -> client.send(oversized, oversized.length, self(), LONG))
                .isInstanceOf(TransportException.class);
    }

    @Test
    void rmppMessagesArriveWholeFromEmptyToMegabytes() {
        server.claim(ADMINISTRATION, Set.of(Method.GET_TABLE));
        int headers = ADMINISTRATION.dataOffset();
        for (int size : new int[] {0, 200, 201, 2_500_000}) {
            client.send(request(ADMINISTRATION, Method.GET_TABLE, size), MadHeader.MAD_SIZE, self(), LONG);
            Delivery request = next(server);
            byte[] table = new byte[headers + size];
            new Random(size).nextBytes(table);
            System.arraycopy(request.bytes(), 0, table, 0, headers);
            Headers.turnIntoResponse(table, MadStatus.OK);
            Headers.activateRmpp(table);
            server.send(table, table.length, request.source().orElseThrow(), NO_RESPONSE);

            Delivery response = expectResponse(size);
            assertThat(response.length()).isEqualTo(table.length);
            assertThat(Arrays.mismatch(response.bytes(), headers, table.length, table, headers, table.length))
                    .isEqualTo(-1);
        }
    }

    @Test
    void aWakeEndsTheCurrentWaitOrElseTheNext() {
        client.wake();
        assertThat(client.receive(new Delivery(), Timekeeper.NEVER)).isFalse();

        CompletableFuture<Boolean> waiting = inBackground(() -> client.receive(new Delivery(), Timekeeper.NEVER));
        client.wake();
        assertThat(waiting).succeedsWithin(PATIENCE).isEqualTo(false);
    }

    @Test
    void closingEndsAWaitAndAllFurtherUse() {
        CompletableFuture<Boolean> waiting = inBackground(this::receiveForEver);
        client.close();

        assertThat(waiting).failsWithin(PATIENCE).withThrowableThat().withCauseInstanceOf(FabricClosedException.class);
        assertThatThrownBy(() -> ask(1, LONG)).isInstanceOf(FabricClosedException.class);
        assertThatThrownBy(() -> client.claim(VENDOR, Set.of(Method.SET))).isInstanceOf(FabricClosedException.class);
        client.wake();
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void removingTheDeviceEndsAWaitAndAllFurtherUse() {
        ask(1, LONG);
        next(server);
        holdClock();
        CompletableFuture<Boolean> waiting = inBackground(this::receiveForEver);
        removeDevice();

        assertRemoved(waiting.handle((_, failure) -> failure.getCause()).join());
        assertRemoved(catchThrowable(() -> ask(2, LONG)));
        assertRemoved(catchThrowable(client::localPort));
    }

    private static void assertRemoved(Throwable failure) {
        assertThat(failure)
                .isInstanceOfSatisfying(
                        PortUnavailableException.class,
                        e -> assertThat(e.reason()).isEqualTo(PortUnavailableException.Reason.DEVICE_REMOVED));
    }

    private boolean receiveForEver() {
        while (!client.receive(new Delivery(), Timekeeper.NEVER)) {}
        return true;
    }

    /** Returns once the other thread is blocked, in Java or in a system call. */
    private static CompletableFuture<Boolean> inBackground(Supplier<Boolean> wait) {
        Thread[] thread = new Thread[1];
        CompletableFuture<Boolean> result = CompletableFuture.supplyAsync(
                wait, task -> thread[0] = Thread.ofPlatform().daemon().start(task));
        Await.until(
                "the reader waits",
                () -> thread[0].getState() != Thread.State.RUNNABLE
                        || Arrays.stream(thread[0].getStackTrace())
                                .anyMatch(frame -> frame.getMethodName().equals("poll")));
        return result;
    }

    static byte[] request(ManagementClass managementClass, Method method, long transactionId) {
        byte[] mad = new byte[MadHeader.MAD_SIZE];
        Headers.write(mad, managementClass, method, 0x10, 0);
        MadHeader.TRANSACTION_ID.set(mad, 0, transactionId);
        return mad;
    }

    void ask(long transactionId, int timeoutMillis) {
        client.send(request(VENDOR, Method.GET, transactionId), MadHeader.MAD_SIZE, self(), timeoutMillis);
    }

    private void answer(Delivery request) {
        byte[] response = request.bytes().clone();
        Headers.turnIntoResponse(response, MadStatus.OK);
        server.send(response, response.length, request.source().orElseThrow(), NO_RESPONSE);
    }

    private Delivery expectResponse(int transactionId) {
        Delivery response = next(client);
        assertThat(response.isTimeout()).isFalse();
        assertThat(lowId(response)).isEqualTo(transactionId);
        return response;
    }

    private static int lowId(Delivery delivery) {
        return (int) MadHeader.TRANSACTION_ID.get(delivery.bytes(), 0);
    }

    static Delivery next(MadTransport transport) {
        Delivery delivery = new Delivery();
        long deadline = transport.clock().nanos() + PATIENCE.toNanos();
        while (!transport.receive(delivery, deadline)) {
            assertThat(transport.clock().nanos()).as("time without a delivery").isLessThan(deadline);
        }
        return delivery;
    }
}
