package io.ibmad.internal.sa;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.failure.IbmadException;
import io.ibmad.failure.MadStatusException;
import io.ibmad.failure.MadTimeoutException;
import io.ibmad.failure.NotFoundException;
import io.ibmad.failure.Outcome;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.engine.Query;
import io.ibmad.internal.engine.Target;
import io.ibmad.internal.wire.SaMatching;
import io.ibmad.internal.wire.SaRequests;
import io.ibmad.internal.wire.SaTable;
import io.ibmad.mad.ClassPortInfo;
import io.ibmad.mad.Method;
import io.ibmad.notice.InformInfo;
import io.ibmad.sa.SaHeader;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.SaRecord;
import io.ibmad.sa.SaStatus;
import io.ibmad.sa.record.McMemberRecord;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Sends requests to the subnet administrator, and follows it to another LID. Every method blocks. */
public final class SaClient {
    private final Engine engine;

    /** What to send, wherever the subnet administrator is. */
    private record Question(
            String operation, Method method, AttributeType<?> type, int modifier, Consumer<byte[]> payload) {
        static Question get(SaQuery<?> query) {
            return of("get", Method.GET, query, "from");
        }

        static Question of(String verb, Method method, SaQuery<?> query, String preposition) {
            return new Question(
                    verb + " " + query + " " + preposition,
                    method,
                    query.type(),
                    query.modifier(),
                    mad -> SaRequests.encode(query, mad));
        }
    }

    /** Sends through this engine. */
    public SaClient(Engine engine) {
        this.engine = engine;
    }

    /** Gets the one record that matches. */
    public <R extends SaRecord<R>> R get(SaQuery<R> query) {
        Question question = Question.get(query);
        R record = single(query.type(), question);
        if (!SaMatching.leftToClient(query).test(record)) {
            throw new NotFoundException(
                    question.operation, engine.targets().administrator().toString(), SaStatus.NO_RECORDS.meaning(), "");
        }
        return record;
    }

    /** Gets a record for each query at once, within a deadline. A silent subnet administrator is waited for once. */
    public <R extends SaRecord<R>> List<Outcome<R>> getAll(
            AttributeType<R> type, List<SaQuery<R>> queries, Duration deadline) {
        List<Question> questions = queries.stream().map(Question::get).toList();
        return askAll(questions, deadline).stream()
                .map(reply -> reply.map(mad -> type.decode(mad, SaHeader.SIZE)))
                .toList();
    }

    /** A Get of one record, for a job of the caller's own. Its reply is the whole MAD. */
    public Query<byte[]> prepare(SaQuery<?> query) {
        return new Exchange(
                Question.get(query),
                engine.targets().administrator(),
                engine.settings().smKey());
    }

    /** A GetTable, for a job of the caller's own. Its reply is the whole table, for {@link SaTable#decode}. */
    public Query<byte[]> prepareTable(SaQuery<?> query) {
        return new Exchange(
                Question.of("get every", Method.GET_TABLE, query, "from"),
                engine.targets().administrator(),
                engine.settings().smKey());
    }

    /** Gets every record that matches. */
    public <R extends SaRecord<R>> List<R> getTable(SaQuery<R> query) {
        // The timeout of a table is long, so look for a failover now rather than after it.
        engine.targets().refresh();
        try {
            byte[] reply = ask(Question.of("get every", Method.GET_TABLE, query, "from"));
            return SaTable.decode(query.type(), reply).stream()
                    .filter(SaMatching.leftToClient(query))
                    .toList();
        } catch (NotFoundException e) {
            return List.of();
        }
    }

    /** Gets what the subnet administrator can do. */
    public ClassPortInfo classPortInfo() {
        return single(
                ClassPortInfo.TYPE, new Question("get ClassPortInfo from", Method.GET, ClassPortInfo.TYPE, 0, _ -> {}));
    }

    /** Adds a multicast membership. */
    public McMemberRecord join(SaQuery<McMemberRecord> membership) {
        return single(McMemberRecord.TYPE, Question.of("join", Method.SET, membership, "at"));
    }

    /** Removes a multicast membership. */
    public void leave(SaQuery<McMemberRecord> membership) {
        ask(Question.of("leave", Method.DELETE, membership, "at"));
    }

    /** Starts or ends a subscription. Starting one that exists changes nothing. */
    void inform(InformInfo request) {
        String operation = request.isSubscribe() ? "subscribe to the traps of" : "unsubscribe from the traps of";
        ask(new Question(operation, Method.SET, InformInfo.TYPE, 0, mad -> request.encode(mad, SaHeader.SIZE)));
    }

    private <A extends Attribute<A>> A single(AttributeType<A> type, Question question) {
        return type.decode(ask(question), SaHeader.SIZE);
    }

    private byte[] ask(Question question) {
        return askAll(List.of(question), engine.settings().deadline())
                .getFirst()
                .orElseThrow();
    }

    /** Asks the subnet administrator, and asks again what failed if the local port names another by then. */
    private List<Outcome<byte[]>> askAll(List<Question> questions, Duration deadline) {
        Target administrator = engine.targets().administrator();
        List<Outcome<byte[]>> replies = askAt(administrator, questions, deadline);
        int[] unanswered = IntStream.range(0, replies.size())
                .filter(i -> mayBeFailover(replies.get(i)))
                .toArray();
        if (unanswered.length == 0) {
            return replies;
        }
        engine.targets().refresh();
        Target successor = engine.targets().administrator();
        if (!successor.equals(administrator)) {
            Iterator<Outcome<byte[]>> retried = askAt(
                            successor,
                            Arrays.stream(unanswered).mapToObj(questions::get).toList(),
                            deadline)
                    .iterator();
            Arrays.stream(unanswered).forEach(i -> replies.set(i, retried.next()));
        }
        return replies;
    }

    /** A former master stays silent; once it has exited, its kernel answers that nobody serves the class. */
    private static boolean mayBeFailover(Outcome<byte[]> reply) {
        return reply instanceof Outcome.Failure<byte[]>(IbmadException cause)
                && (cause instanceof MadTimeoutException || cause instanceof MadStatusException);
    }

    private List<Outcome<byte[]>> askAt(Target administrator, List<Question> questions, Duration deadline) {
        List<Exchange> exchanges = questions.stream()
                .map(question ->
                        new Exchange(question, administrator, engine.settings().smKey()))
                .toList();
        List<Outcome<byte[]>> replies = new ArrayList<>(engine.callAll(exchanges, deadline));
        replies.replaceAll(reply -> reply instanceof Outcome.Failure<byte[]>(MadStatusException refusal)
                ? new Outcome.Failure<>(explain(refusal))
                : reply);
        return replies;
    }

    private IbmadException explain(MadStatusException refusal) {
        if (refusal.status().isUnsupported()) {
            String remedy = "Check that the subnet manager is still running there, and offers this record";
            return new MadStatusException(
                    refusal.status(), refusal.operation(), refusal.target(), refusal.problem(), remedy);
        }
        return SaStatus.of(refusal.status())
                .map(status -> explain(refusal, status))
                .orElse(refusal);
    }

    private IbmadException explain(MadStatusException refusal, SaStatus status) {
        String remedy = switch (status) {
            case NO_RECORDS, INVALID_GID -> "It knows only of ports that are up and share a partition with this one";
            case TOO_MANY_RECORDS -> "Set more fields, or get the table";
            case INSUFFICIENT_COMPONENTS ->
                "To create a multicast group, set its Q_Key, P_Key, SL, FlowLabel and TClass";
            case INVALID_REQUEST, DENIED -> engine.settings().smKey() == 0 ? "Some requests need the SM_Key" : "";
            case NO_RESOURCES, PRIORITY_SUGGESTED -> "";
        };
        if (status == SaStatus.NO_RECORDS) {
            return new NotFoundException(refusal.operation(), refusal.target(), status.meaning(), remedy);
        }
        String problem = status.meaning() + " (status " + refusal.status() + ")";
        return new MadStatusException(refusal.status(), refusal.operation(), refusal.target(), problem, remedy);
    }

    /** Only copies the reply, so that a large table is decoded by its caller and holds up no other request. */
    private static final class Exchange extends Query<byte[]> {
        private final Question question;
        private final long smKey;

        Exchange(Question question, Target administrator, long smKey) {
            super(administrator, question.method, question.type.id(), question.modifier);
            this.question = question;
            this.smKey = smKey;
        }

        @Override
        protected String operation() {
            return question.operation;
        }

        @Override
        protected void writePayload(byte[] mad) {
            SaHeader.SM_KEY.set(mad, 0, smKey);
            question.payload.accept(mad);
        }

        @Override
        protected byte[] decode(byte[] mad, int length) {
            return Arrays.copyOf(mad, length);
        }
    }
}
