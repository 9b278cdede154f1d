package io.ibmad.topology;

import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import java.util.Optional;

/** A cable: two ports of one topology that are each other's peer. Both can belong to the same switch. */
public final class Link {
    private final Port first;
    private final Port second;

    Link(Port first, Port second) {
        this.first = first;
        this.second = second;
    }

    /** The end that comes first in {@link Topology#ports()}, which is the switch if only one end is a switch. */
    public Port first() {
        return first;
    }

    /** The other end. */
    public Port second() {
        return second;
    }

    /** The active width: the narrower, should the ends disagree. Empty if neither end says. */
    public Optional<LinkWidth> width() {
        return lesser(first.width(), second.width());
    }

    /** The active speed: the slower, should the ends disagree. Empty if neither end says. */
    public Optional<LinkSpeed> speed() {
        return lesser(first.speed(), second.speed());
    }

    private static <T extends Comparable<T>> Optional<T> lesser(Optional<T> a, Optional<T> b) {
        return a.isEmpty() || (b.isPresent() && b.get().compareTo(a.get()) < 0) ? b : a;
    }

    /** Prints both ends by name and port number. */
    @Override
    public String toString() {
        return first + " - " + second;
    }
}
