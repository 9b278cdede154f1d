package io.ibmad.smp;

import io.ibmad.address.LidPort;
import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.attribute.AttributeType;
import io.ibmad.text.Numbers;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/**
 * An attribute that a subnet management packet carries, of at most 64 bytes. Where the attribute modifier is more than
 * a plain number, the attribute's class has a static {@code modifier} method and its inverses.
 *
 * @param <A> the attribute class itself
 */
public abstract class SmpAttribute<A extends SmpAttribute<A>> extends Attribute<A> {
    /** Takes over an array of the type's size, which nothing else may refer to. */
    protected SmpAttribute(byte[] bytes) {
        super(bytes);
    }

    /** Reads a block whose fields are the entries of a table. */
    final <T> List<T> entries(LongFunction<T> decoder) {
        return type().fields().stream().map(field -> decoder.apply(get(field))).toList();
    }

    /** Builds a block whose fields are the entries of a table. */
    static <A extends SmpAttribute<A>, T> A fill(AttributeType<A> type, List<T> entries, ToLongFunction<T> encoder) {
        Numbers.checkRange("number of entries", entries.size(), 0, type.fields().size());
        AttributeBuilder<A> block = type.builder();
        for (int index = 0; index < entries.size(); index++) {
            block.set(type.fields().get(index), encoder.applyAsLong(entries.get(index)));
        }
        return block.build();
    }

    static int checkPort(int port) {
        return Numbers.checkRange("port", port, 0, LidPort.MAX_PORT);
    }
}
