package io.ibmad.internal.snapshot.format;

import io.ibmad.address.Lid;
import io.ibmad.failure.MadStatus;
import io.ibmad.internal.snapshot.Address;
import io.ibmad.internal.snapshot.Answer;
import io.ibmad.internal.snapshot.Answers;
import io.ibmad.internal.snapshot.Contents;
import io.ibmad.internal.snapshot.Question;
import io.ibmad.mad.MadHeader;
import io.ibmad.topology.PortId;
import io.ibmad.transport.Delivery;
import java.nio.ByteBuffer;

/** The raw answers in a snapshot, by address. Nothing here knows a class or an attribute. */
final class AnswersSection {
    /** The most answers in a file. One sample of the largest subnet, with its tables, has about five million. */
    static final int MAX_ANSWERS = 1 << 24;

    private static final int END_PORT = 0;
    private static final int BEYOND = 1;
    private static final int AT_LID = 2;
    private static final int ADMINISTRATOR = 3;

    private static final int REPLY = 0;
    private static final int SILENCE = 1;
    private static final int FAILED = 2;

    private AnswersSection() {}

    static long count(Answers answers) {
        return answers.addresses().stream()
                .mapToLong(address -> answers.at(address).size())
                .sum();
    }

    static void write(Answers answers, Output out) {
        out.number(count(answers)).list(answers.addresses(), address -> {
            switch (address) {
                case Address.EndPort(PortId id) -> out.number(END_PORT).port(id);
                case Address.Beyond(PortId exit) -> out.number(BEYOND).port(exit);
                case Address.AtLid(Lid lid) -> out.number(AT_LID).number(lid.value());
                case Address.Administrator _ -> out.number(ADMINISTRATOR);
            }
            out.list(answers.at(address).entrySet(), entry -> write(entry.getKey(), entry.getValue(), out));
        });
    }

    static Answers read(Input in) {
        Answers answers = new Answers();
        int left = in.upTo(MAX_ANSWERS);
        for (int addresses = in.upTo(left); addresses > 0; addresses--) {
            Address address = switch (in.upTo(ADMINISTRATOR)) {
                case END_PORT -> new Address.EndPort(in.port());
                case BEYOND -> new Address.Beyond(in.port());
                case AT_LID -> new Address.AtLid(in.lid());
                default -> Address.ADMINISTRATOR;
            };
            for (int count = in.upTo(left); count > 0; count--, left--) {
                answers.put(address, readQuestion(in), readAnswer(in));
            }
        }
        return answers;
    }

    private static void write(Question question, Answer answer, Output out) {
        out.number(question.sample())
                .number(question.managementClass())
                .number(question.classVersion())
                .number(question.method())
                .number(question.attribute())
                .number(Integer.toUnsignedLong(question.modifier()))
                .bytes(question.bodyBytes())
                .number(answer.micros());
        switch (answer) {
            case Answer.Reply reply ->
                out.number(REPLY).number(reply.status()).number(reply.length()).bytes(reply.body());
            case Answer.Silence _ -> out.number(SILENCE);
            case Answer.Failed failed -> out.number(FAILED).failure(failed.failure());
        }
    }

    private static Question readQuestion(Input in) {
        return new Question(
                in.upTo(Contents.MAX_SAMPLES),
                in.upTo(0xff),
                in.upTo(0xff),
                in.upTo(0xff),
                in.upTo(0xffff),
                (int) in.upTo(0xffff_ffffL),
                ByteBuffer.wrap(in.bytes()));
    }

    private static Answer readAnswer(Input in) {
        long micros = in.upTo(Long.MAX_VALUE);
        return switch (in.upTo(FAILED)) {
            case REPLY -> readReply(in, micros);
            case SILENCE -> new Answer.Silence(micros);
            default -> new Answer.Failed(micros, in.failure());
        };
    }

    private static Answer readReply(Input in, long micros) {
        Answer.Reply reply = new Answer.Reply(micros, in.upTo(0xffff), in.upTo(Delivery.MAX_LENGTH), in.bytes());
        MadStatus status = MadStatus.of(reply.status());
        if (status.isBusy() || status.isRedirect() || reply.length() < MadHeader.SIZE) {
            throw new IllegalArgumentException("a reply is not one that ends a request");
        }
        return reply;
    }
}
