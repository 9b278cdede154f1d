package io.ibmad.topology;

import io.ibmad.link.LinkModes;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkStatus;
import io.ibmad.link.LinkWidth;
import java.util.Optional;
import java.util.function.BiFunction;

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

    /** The widths and speeds that both ends support. Empty unless both ends were read, so also for a link from a file. */
    public Optional<LinkModes> supported() {
        return ofBothEnds((near, far) -> near.supported().commonWith(far.supported()));
    }

    /**
     * The widths and speeds that the link may train to: those that both ends support and have enabled. Empty unless both ends were read.
     */
    public Optional<LinkModes> enabled() {
        return ofBothEnds(LinkStatus::enabledWith);
    }

    /**
     * The width that the link should have: the widest that is {@link #enabled()}. If that is 1x although both ends
     * support 4x, it is 4x, since such a setting is nearly always left over from a test. Empty if it is not known.
     */
    public Optional<LinkWidth> bestWidth() {
        boolean supports4x = supported()
                .filter(modes -> modes.widths().contains(LinkWidth.X4))
                .isPresent();
        return enabled()
                .map(LinkModes::widest)
                .filter(LinkWidth::isKnown)
                .map(widest -> widest.equals(LinkWidth.X1) && supports4x ? LinkWidth.X4 : widest);
    }

    /**
     * The speed that the link should have: the fastest that is {@link #enabled()}. Between two generations of devices
     * that is the best of the older one, and it is FDR10 only if both ends have FDR10. Empty if it is not known, as when an end did not say whether it has FDR10.
     */
    public Optional<LinkSpeed> bestSpeed() {
        if (first.speed().isEmpty() || second.speed().isEmpty()) {
            return Optional.empty();
        }
        return enabled().map(LinkModes::fastest).filter(fastest -> fastest != LinkSpeed.NONE);
    }

    /** Whether the link is known to be narrower than its {@link #bestWidth()}. */
    public boolean couldBeWider() {
        return isBelow(width().filter(LinkWidth::isKnown), bestWidth());
    }

    /** Whether the link is known to be slower than its {@link #bestSpeed()}. */
    public boolean couldBeFaster() {
        return isBelow(speed().filter(LinkSpeed::isKnown), bestSpeed());
    }

    /**
     * Whether the link {@link #couldBeWider()} or {@link #couldBeFaster()}. False proves a link sound only if its width,
     * its speed and their best values are all present, which they are not for a link from a file.
     */
    public boolean isDegraded() {
        return couldBeWider() || couldBeFaster();
    }

    private Optional<LinkModes> ofBothEnds(BiFunction<LinkStatus, LinkStatus, LinkModes> modes) {
        return first.linkStatus().flatMap(near -> second.linkStatus().map(far -> modes.apply(near, far)));
    }

    private <T extends Comparable<T>> boolean isBelow(Optional<T> active, Optional<T> best) {
        // The link to a SHARP aggregation node lies within a chip, so there is nothing to mend.
        return !second.node().isAggregationNode()
                && active.isPresent()
                && best.isPresent()
                && active.get().compareTo(best.get()) < 0;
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
