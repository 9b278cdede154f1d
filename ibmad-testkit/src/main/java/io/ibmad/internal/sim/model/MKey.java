package io.ibmad.internal.sim.model;

import java.util.List;

/** The M_Key of an end port, and how strictly it guards. A fault may impose another in place of the port's own. */
public final class MKey {
    private static final int HIDES_KEY = 1;
    private static final int GUARDS_GETS = 2;
    private static final int MOST_VIOLATIONS = 0xffff;

    private final Guard own = new Guard(() -> {});
    private List<Guard> imposed = List.of();
    private int violations;

    private static final class Guard {
        final Runnable struck;
        long key;
        int level;

        Guard(Runnable struck) {
            this.struck = struck;
        }
    }

    MKey() {}

    public long key() {
        return guard().key;
    }

    /** PortInfo:M_KeyProtectBits. */
    public int level() {
        return guard().level;
    }

    public int violations() {
        return violations;
    }

    /** Changes the key that is in force. If that is a fault's, the change ends with the fault. */
    public void set(long key, int level, int violations) {
        guard().key = key;
        guard().level = level;
        this.violations = violations;
    }

    /** Puts another key in force, until the returned action is run. */
    public Runnable impose(long key, int level, Runnable struck) {
        Guard guard = new Guard(struck);
        imposed = Lists.plus(imposed, guard);
        set(key, level, violations);
        return () -> imposed = Lists.minus(imposed, guard);
    }

    /** Whether an SMP with this key may pass. One that may not is counted. */
    public boolean admits(long presented, boolean isSet) {
        if (matches(presented) || (!isSet && level() < GUARDS_GETS)) {
            return true;
        }
        violations = Math.min(violations + 1, MOST_VIOLATIONS);
        guard().struck.run();
        return false;
    }

    /** Whether PortInfo shows the key as 0 to an SMP with this one. */
    public boolean isHiddenFrom(long presented) {
        return level() == HIDES_KEY && !matches(presented);
    }

    void restart() {
        own.key = 0;
        own.level = 0;
        violations = 0;
    }

    private boolean matches(long presented) {
        return key() == 0 || key() == presented;
    }

    private Guard guard() {
        return imposed.isEmpty() ? own : imposed.getLast();
    }
}
