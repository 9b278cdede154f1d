package io.ibmad.internal.snapshot;

import io.ibmad.address.Lid;
import io.ibmad.attribute.Field;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.internal.wording.Words;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.SmpHeader;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.PortInfo;
import io.ibmad.topology.Port;
import io.ibmad.topology.Topology;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadAddress;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Answers from a snapshot's {@link Contents}. It starts at the first sample, and each sleep leads to the next. */
public final class SnapshotPort extends SavedPort {
    private static final Question WHO_IS_AT_THE_LID = Question.get(ManagementClass.SUBNET, NodeInfo.TYPE);

    private final Contents contents;
    private final AdministratorTables tables;
    private final Instant start;
    private int sample = 1;
    private long requests;

    /** Opens the contents, which any number of ports may share. */
    public SnapshotPort(Contents contents) {
        super(contents.source());
        this.contents = contents;
        this.tables = new AdministratorTables(contents);
        this.start = contents.source()
                .time()
                .orElse(Instant.EPOCH)
                .plus(contents.samples().isEmpty() ? 0 : contents.samples().getFirst(), ChronoUnit.MICROS);
    }

    @Override
    public LocalPort localPort() {
        return contents.port();
    }

    @Override
    public Optional<Topology> topology() {
        return Optional.of(contents.topology());
    }

    @Override
    Instant start() {
        return start;
    }

    @Override
    OptionalLong moveOn() {
        List<Long> samples = contents.samples();
        sample = Math.min(sample, samples.size()) + 1;
        return sample > samples.size()
                ? OptionalLong.empty()
                : OptionalLong.of(TimeUnit.MICROSECONDS.toNanos(samples.get(sample - 1) - samples.getFirst()));
    }

    @Override
    Arrival answer(byte[] request, MadAddress to, long now, long timeoutNanos) {
        Destination destination = Destination.of(contents.topology(), request, to.lid())
                .orElseThrow(() -> unknown("the end of that route"));
        Answer answer = find(destination, request);
        return switch (answer) {
            case Answer.Reply reply ->
                new Arrival(now, requests++, withArrivalPort(reply.to(request), destination, to), false);
            case Answer.Silence _ -> new Arrival(now, requests++, Arrays.copyOf(request, MadHeader.SIZE), true);
            case Answer.Failed(long _, Failure failure) -> throw failure.toException();
        };
    }

    private Answer find(Destination destination, byte[] request) {
        Question question = destination.questionOf(sample, request);
        Address address = destination.address();
        Answer answer = contents.answers().find(address, question);
        if (answer == null && question.isSmp()) {
            answer = findByOtherRouting(destination, request);
        }
        if (answer == null && address.equals(Address.ADMINISTRATOR)) {
            answer = tables.answer(request).orElse(null);
        }
        if (answer == null) {
            int managementClass =
                    question.isSmp() ? ManagementClass.SUBNET_DIRECTED.code() : question.managementClass();
            answer = contents.answers().find(address, Question.theRest(sample, managementClass));
        }
        if (answer == null) {
            throw absence(destination, request);
        }
        return answer;
    }

    /** An SMP has the same answer by LID as by directed route, provided that SMPs arrive at the LID. */
    private @Nullable Answer findByOtherRouting(Destination destination, byte[] request) {
        Question question = destination.questionOf(sample, request);
        if (question.managementClass() == ManagementClass.SUBNET_DIRECTED.code()) {
            return contents.answers().find(destination.address(), question.inClass(ManagementClass.SUBNET));
        }
        if (atLid(destination) instanceof Answer.Silence silence) {
            return silence;
        }
        // Of several ports with one LID, the one that answered there is known by its NodeInfo.
        Destination owner = destination.port() != null
                ? destination
                : nodeAtLid(destination)
                        .flatMap(node -> contents.topology().port(node.portGuid()))
                        .map(Destination::at)
                        .orElse(destination);
        return contents.answers()
                .find(owner.address(), owner.questionOf(sample, request).inClass(ManagementClass.SUBNET_DIRECTED));
    }

    private @Nullable Answer atLid(Destination destination) {
        return contents.answers()
                .find(
                        destination.address(),
                        WHO_IS_AT_THE_LID.inSample(Math.clamp(contents.samples().size(), 1, sample)));
    }

    private Optional<NodeInfo> nodeAtLid(Destination destination) {
        return atLid(destination) instanceof Answer.Reply reply && reply.status() == 0
                ? Optional.of(NodeInfo.TYPE.decode(Arrays.copyOf(reply.body(), SmpHeader.DATA_SIZE)))
                : Optional.empty();
    }

    /** A switch tells by which port a request came in, which need not be the one by which the saved request did. */
    private byte[] withArrivalPort(byte[] reply, Destination destination, MadAddress to) {
        Port port = destination.port();
        if (port == null
                || !port.node().isSwitch()
                || reply.length < MadHeader.MAD_SIZE
                || !ManagementClass.of(reply).isSubnetManagement()) {
            return reply;
        }
        long attribute = MadHeader.ATTRIBUTE_ID.get(reply, 0);
        Field<?> field = attribute == NodeInfo.TYPE.id()
                ? NodeInfo.LOCAL_PORT_NUM
                : attribute == PortInfo.TYPE.id() ? PortInfo.LOCAL_PORT_NUM : null;
        if (field != null) {
            Optional<Integer> arrival = port.number() == 0 && to.lid().isUnicast()
                    ? nodeAtLid(destination).map(NodeInfo::localPortNum)
                    : Optional.of(port.number());
            arrival.ifPresent(number -> field.set(reply, ManagementClass.SUBNET.dataOffset(), number));
        }
        return reply;
    }

    private IbmadException absence(Destination destination, byte[] request) {
        ManagementClass managementClass = ManagementClass.of(request);
        Optional<IbmadException> blocked =
                contents.topology().withoutSmps().filter(_ -> managementClass.isSubnetManagement());
        if (blocked.isPresent()) {
            return Failure.of(blocked.get()).toException();
        }
        if (managementClass.equals(ManagementClass.PERFORMANCE)
                && sample > contents.samples().size()) {
            return notHeld(
                    contents.samples().isEmpty()
                            ? "the file has no counters"
                            : "the file has only "
                                    + Words.count(contents.samples().size(), "sample") + " of the counters");
        }
        // A node may well have been at an address that the topology lacks, so that is unknown, and not inapplicable.
        return switch (destination.address()) {
            case Address.AtLid(Lid lid)
            when !lid.equals(Lid.LAST_UNICAST)
                    && contents.answers().at(destination.address()).isEmpty() -> unknown("LID " + lid);
            case Address.Beyond _ -> unknown("the end of that route");
            default -> notHeld("the file does not hold that");
        };
    }

    private IbmadException unknown(String address) {
        return new NotFoundException("find", address, contents.source().name() + " knows of no single port there", "");
    }
}
