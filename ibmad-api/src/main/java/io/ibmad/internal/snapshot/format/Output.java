package io.ibmad.internal.snapshot.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ibmad.address.DirectedRoute;
import io.ibmad.attribute.Attribute;
import io.ibmad.internal.snapshot.Failure;
import io.ibmad.topology.PortId;
import java.io.ByteArrayOutputStream;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Consumer;

/** Writes the values that a section is made of. {@link Input} reads them. */
final class Output {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    /** Writes all 64 bits, unsigned, as LEB128: seven bits a byte, the lowest first. */
    Output number(long value) {
        long rest = value;
        for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
            bytes.write((int) rest | 0x80);
        }
        bytes.write((int) rest);
        return this;
    }

    Output flag(boolean value) {
        return number(value ? 1 : 0);
    }

    Output bytes(byte[] value) {
        number(value.length);
        bytes.writeBytes(value);
        return this;
    }

    Output text(String value) {
        return bytes(value.getBytes(UTF_8));
    }

    Output attribute(Optional<? extends Attribute<?>> value) {
        return bytes(value.map(attribute -> attribute.encode()).orElse(new byte[0]));
    }

    Output port(PortId id) {
        return number(id.node().value()).number(id.number());
    }

    Output route(DirectedRoute route) {
        number(route.hopCount());
        for (int hop = 1; hop <= route.hopCount(); hop++) {
            number(route.exitPort(hop));
        }
        return this;
    }

    Output failure(Failure failure) {
        return text(failure.kind())
                .number(failure.status())
                .text(failure.operation())
                .text(failure.target())
                .text(failure.problem())
                .text(failure.remedy());
    }

    <T> Output optional(Optional<T> value, Consumer<T> writer) {
        flag(value.isPresent());
        value.ifPresent(writer);
        return this;
    }

    <T> Output list(Collection<T> values, Consumer<T> writer) {
        number(values.size());
        values.forEach(writer);
        return this;
    }

    byte[] toBytes() {
        return bytes.toByteArray();
    }
}
