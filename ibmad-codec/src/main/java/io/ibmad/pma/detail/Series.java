package io.ibmad.pma.detail;

import io.ibmad.attribute.Field;
import java.util.List;
import java.util.stream.IntStream;

/** Declares a run of equal fields, numbered from 0: one for each lane or level. */
final class Series {
    /** One of a layout's ways to declare a field. */
    interface Declaration<A> {
        Field<A> declare(String name, int offset, int width);
    }

    private Series() {}

    static <A> List<Field<A>> of(Declaration<A> field, String name, int offset, int width, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> field.declare(name + i, offset + i * width, width))
                .toList();
    }
}
