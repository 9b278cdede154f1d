package io.ibmad.smp.table;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.attribute.AttributeType;
import io.ibmad.internal.codec.Numbers;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/** Converts between a block and a list, where the block's fields are the entries of a table. */
final class Entries {
    private Entries() {}

    static <A extends Attribute<A>, T> List<T> of(A block, LongFunction<T> decoder) {
        return block.type().fields().stream()
                .map(field -> decoder.apply(block.get(field)))
                .toList();
    }

    static <A extends Attribute<A>, T> A fill(AttributeType<A> type, List<T> entries, ToLongFunction<T> encoder) {
        Numbers.checkRange("number of entries", entries.size(), 0, type.fields().size());
        AttributeBuilder<A> block = type.builder();
        for (int index = 0; index < entries.size(); index++) {
            block.set(type.fields().get(index), encoder.applyAsLong(entries.get(index)));
        }
        return block.build();
    }
}
