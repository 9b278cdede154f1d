package io.ibmad.internal.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.attribute.Attribute;
import io.ibmad.internal.codec.mad.Headers;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.smp.NodeDescription;
import io.ibmad.topology.Node;
import io.ibmad.topology.Port;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The answers of a saved fabric. One thread fills it, and after that any thread may read it. */
public final class Answers {
    private final Map<Address, Map<Question, Answer>> byAddress = new LinkedHashMap<>();

    /** Most questions are asked of many agents, which share one instance. */
    private final Map<Question, Question> questions = new HashMap<>();

    /** Starts empty. */
    public Answers() {}

    /** Adds an answer in place of an earlier one, except that a failure does not replace a value. */
    public void put(Address address, Question question, Answer answer) {
        byAddress
                .computeIfAbsent(address, _ -> new LinkedHashMap<>())
                .merge(
                        questions.computeIfAbsent(question, first -> first),
                        answer,
                        (earlier, later) -> isValue(earlier) && !isValue(later) ? earlier : later);
    }

    /** Adds what an end port gave for a Get with this data and modifier, for a source that is not made of MADs. */
    public void put(
            Port port,
            int sample,
            ManagementClass managementClass,
            Attribute<?> request,
            int modifier,
            Attribute<?> value) {
        byte[] mad = new byte[MadHeader.MAD_SIZE];
        Headers.write(mad, managementClass, Method.GET, request.type().id(), modifier);
        request.encode(mad, managementClass.dataOffset());
        Question question = Question.of(sample, mad, modifier);
        value.encode(mad, managementClass.dataOffset());
        put(
                new Address.EndPort(port.endPort().id()),
                question,
                new Answer.Reply(0, 0, mad.length, Bodies.of(mad, mad.length)));
    }

    /** Adds a node's description, if it is one that a node could have given. */
    public void putDescription(Node node) {
        if (node.description().getBytes(UTF_8).length <= NodeDescription.TYPE.size()) {
            NodeDescription text = NodeDescription.TYPE
                    .builder()
                    .set(NodeDescription.TEXT, node.description())
                    .build();
            node.endPorts()
                    .forEach(port ->
                            put(port, Question.ONCE, ManagementClass.SUBNET_DIRECTED, text.requestFor(0), 0, text));
        }
    }

    /** The answer in the question's own sample, or else the one that stands for all samples. */
    @Nullable
    Answer find(Address address, Question question) {
        Map<Question, Answer> held = at(address);
        Answer answer = held.get(question);
        return answer != null ? answer : held.get(question.inSample(Question.ONCE));
    }

    /** All addresses that have an answer, in the order of their first. */
    public Set<Address> addresses() {
        return byAddress.keySet();
    }

    /** All answers at one address. */
    public Map<Question, Answer> at(Address address) {
        return byAddress.getOrDefault(address, Map.of());
    }

    static boolean isValue(@Nullable Answer answer) {
        return answer instanceof Answer.Reply reply && reply.status() == 0;
    }
}
