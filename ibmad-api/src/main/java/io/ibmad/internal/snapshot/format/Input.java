package io.ibmad.internal.snapshot.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.address.LidPort;
import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.internal.snapshot.Failure;
import io.ibmad.topology.PortId;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what {@link Output} wrote. A value out of range, or past the end, is an {@link IllegalArgumentException}. */
final class Input {
    private final byte[] bytes;
    private int position;

    Input(byte[] bytes) {
        this.bytes = bytes;
    }

    long number() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = bytes[take(1)];
            value |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new IllegalArgumentException("a number has more than 64 bits");
    }

    long upTo(long most) {
        long value = number();
        if (value < 0 || value > most) {
            throw new IllegalArgumentException(
                    "a number is " + Long.toUnsignedString(value) + ", and may be at most " + most);
        }
        return value;
    }

    int upTo(int most) {
        return (int) upTo((long) most);
    }

    boolean flag() {
        return upTo(1) == 1;
    }

    byte[] bytes() {
        int start = take(upTo(Integer.MAX_VALUE));
        return Arrays.copyOfRange(bytes, start, position);
    }

    String text() {
        int start = take(upTo(Integer.MAX_VALUE));
        return new String(bytes, start, position - start, UTF_8);
    }

    /** A release that knows more of an attribute writes more bytes, and one that knew less wrote fewer. */
    <A extends Attribute<A>> @Nullable A attribute(AttributeType<A> type) {
        int start = take(upTo(Integer.MAX_VALUE));
        if (position - start >= type.size()) {
            return type.decode(bytes, start);
        }
        return start == position
                ? null
                : type.decode(Arrays.copyOf(Arrays.copyOfRange(bytes, start, position), type.size()));
    }

    Lid lid() {
        return new Lid(upTo(0xffff));
    }

    PortId port() {
        return new PortId(new Guid(number()), upTo(LidPort.MAX_PORT));
    }

    DirectedRoute route() {
        int[] exits = new int[upTo(DirectedRoute.MAX_HOPS)];
        for (int hop = 0; hop < exits.length; hop++) {
            exits[hop] = upTo(LidPort.MAX_PORT);
        }
        return DirectedRoute.of(exits);
    }

    Failure failure() {
        return new Failure(text(), upTo(0xffff), text(), text(), text(), text());
    }

    <T> List<T> list(int most, Supplier<T> reader) {
        return Stream.generate(reader).limit(upTo(most)).toList();
    }

    private int take(int length) {
        if (length > bytes.length - position) {
            throw new IllegalArgumentException("it ends within a value");
        }
        position += length;
        return position - length;
    }
}
