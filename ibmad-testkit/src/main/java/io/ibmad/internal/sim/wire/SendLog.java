package io.ibmad.internal.sim.wire;

import io.ibmad.internal.sim.model.Port;
import io.ibmad.mad.MadHeader;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.notice.InformInfo;
import io.ibmad.transport.MadAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;

/** What the fabric's transports have sent. Counts are always whole; the MADs themselves are kept up to a limit. */
public final class SendLog {
    public static final int LIMIT = 200_000;
    private static final int LATEST = 20;

    public final List<Entry> mads = new ArrayList<>();

    /** The last few MADs, which are kept past the limit too. */
    public final Queue<Entry> latest = new ArrayDeque<>();

    public final List<Consumer<Entry>> observers = new ArrayList<>();
    public final long[] byMethod = new long[256];
    public long count;
    public long writes;
    public long timeouts;
    public final Gauge smps = new Gauge();
    public final Gauge gmps = new Gauge();
    public final Gauge all = new Gauge();

    /** Requests that wait for a response. */
    public static final class Gauge {
        public int current;
        public int most;

        void change(int amount) {
            current += amount;
            most = Math.max(most, current);
        }
    }

    Entry record(byte[] bytes, Port from, MadAddress to, long nanos, boolean expectsResponse) {
        Entry entry = new Entry(bytes, from, to, nanos, expectsResponse ? Entry.Fate.WAITING : Entry.Fate.SENT);
        byMethod[(int) MadHeader.METHOD.get(bytes, 0)]++;
        writes += isWrite(bytes) ? 1 : 0;
        if (++count > LIMIT) {
            mads.clear();
        } else {
            mads.add(entry);
        }
        if (latest.size() == LATEST) {
            latest.remove();
        }
        latest.add(entry);
        for (Consumer<Entry> observer : observers) {
            observer.accept(entry);
        }
        return entry;
    }

    /** Whether it is a Set or a Delete, other than the subscription to traps, which changes only who hears them. */
    private static boolean isWrite(byte[] mad) {
        long method = MadHeader.METHOD.get(mad, 0);
        return (method == Method.SET.code() || method == Method.DELETE.code())
                && !(MadHeader.MANAGEMENT_CLASS.get(mad, 0) == ManagementClass.ADMINISTRATION.code()
                        && MadHeader.ATTRIBUTE_ID.get(mad, 0) == InformInfo.TYPE.id());
    }

    void inFlight(Entry request, int change) {
        (request.to.queuePair() == 0 ? smps : gmps).change(change);
        all.change(change);
    }

    public void clear() {
        mads.clear();
        Arrays.fill(byMethod, 0);
        latest.clear();
        count = 0;
        writes = 0;
        timeouts = 0;
        for (Gauge gauge : List.of(smps, gmps, all)) {
            gauge.most = gauge.current;
        }
    }
}
