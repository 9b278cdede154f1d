package io.ibmad.congestion;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Decodes the port masks and the repeated entries within an attribute. */
final class Parts {
    private Parts() {}

    /** The ports whose bits are set. The mask is one big-endian number, and its lowest bit is port 0. */
    static List<Integer> ports(byte[] mask) {
        return IntStream.range(0, 8 * mask.length)
                .filter(new BigInteger(1, mask)::testBit)
                .boxed()
                .toList();
    }

    /** Decodes each field as an entry. A type has at least eight bytes, so a shorter entry is padded with zeros. */
    static <A extends Attribute<A>, E extends Attribute<E>> List<E> entries(
            A whole, List<Field<A>> fields, AttributeType<E> type) {
        return fields.stream()
                .map(field -> type.decode(Arrays.copyOf(whole.getBytes(field), type.size())))
                .toList();
    }

    /** Decodes the entries of a log, and leaves out the unused ones, which are all zero. */
    static <A extends Attribute<A>, E extends Attribute<E>> List<E> events(
            A whole, List<Field<A>> fields, AttributeType<E> type) {
        E unused = type.builder().build();
        return entries(whole, fields, type).stream()
                .filter(event -> !event.equals(unused))
                .toList();
    }
}
