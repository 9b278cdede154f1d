package io.ibmad.internal.sim.wire;

import io.ibmad.mad.MadHeader;
import io.ibmad.transport.MadAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** What the fabric's transports have sent. Counts are always whole; the MADs themselves are kept up to a limit. */
public final class Ledger {
    public static final int LIMIT = 200_000;

    public final List<Entry> mads = new ArrayList<>();
    public final List<Consumer<Entry>> observers = new ArrayList<>();
    public final long[] byMethod = new long[256];
    public long count;
    public final Gauge smps = new Gauge();
    public final Gauge others = new Gauge();
    public final Gauge all = new Gauge();

    /** One MAD as it left. */
    @SuppressWarnings("ArrayRecordComponent") // never compared, and never shared outside the kit
    public record Entry(byte[] bytes, MadAddress to, long nanos) {}

    /** Requests that wait for a response. */
    public static final class Gauge {
        public int current;
        public int most;

        void change(int amount) {
            current += amount;
            most = Math.max(most, current);
        }
    }

    void record(byte[] bytes, MadAddress to, long nanos) {
        byMethod[(int) MadHeader.METHOD.get(bytes, 0)]++;
        if (++count > LIMIT) {
            mads.clear();
        } else {
            mads.add(new Entry(bytes.clone(), to, nanos));
        }
        for (Consumer<Entry> observer : observers) {
            observer.accept(new Entry(bytes.clone(), to, nanos));
        }
    }

    void inFlight(boolean smp, int change) {
        (smp ? smps : others).change(change);
        all.change(change);
    }

    public void clear() {
        mads.clear();
        Arrays.fill(byMethod, 0);
        count = 0;
        for (Gauge gauge : List.of(smps, others, all)) {
            gauge.most = gauge.current;
        }
    }
}
