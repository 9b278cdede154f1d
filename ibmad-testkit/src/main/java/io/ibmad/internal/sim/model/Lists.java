package io.ibmad.internal.sim.model;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Changed copies of lists. A large fabric has many lists that are nearly always empty, and these can all be one. */
final class Lists {
    private Lists() {}

    static <T> List<T> plus(List<T> list, T item) {
        return Stream.concat(list.stream(), Stream.of(item)).toList();
    }

    static <T> List<T> minus(List<T> list, T item) {
        List<T> rest = new ArrayList<>(list);
        rest.remove(item);
        return List.copyOf(rest);
    }
}
