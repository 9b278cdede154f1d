package io.ibmad.oracles.fuzz;

import io.ibmad.Fabric;
import io.ibmad.address.Lid;
import io.ibmad.mad.Mad;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.notice.Notice;
import io.ibmad.notice.Trap;
import io.ibmad.notice.TrapEvent;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.logging.Logger;

/** The path of a trap. An input is a whole Report, of any length. */
final class Reports implements FuzzTarget {
    /** A handler that throws is only logged. */
    private static final Logger LOG = Logger.getLogger("io.ibmad");

    private final Truth truth = new Truth();
    private final BlockingQueue<Object> heard = new LinkedBlockingQueue<>();
    private final LyingPort port = new LyingPort(truth);
    private Fabric fabric;
    private long markers;

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (Trap trap : Trap.values()) {
            seeds.add(report(trap.notice(2, new Lid(Truth.SWITCH)).build()));
        }
        seeds.add(Arrays.copyOf(seeds.getFirst(), 12));
        return seeds;
    }

    @Override
    public boolean run(byte[] input) throws InterruptedException {
        if (fabric == null) {
            fabric = Fabric.open(port);
            var _ = fabric.administration().subscribe(heard::add);
        }
        // Reports are passed on in order, so once a good one has followed, the input has been dealt with.
        byte[] gid = ByteBuffer.allocate(16)
                .putLong(System.nanoTime())
                .putLong(++markers)
                .array();
        byte[] marker = report(Trap.PORT_STATE_CHANGED.notice(2, new Lid(1)).build());
        System.arraycopy(gid, 0, marker, ManagementClass.ADMINISTRATION.dataOffset() + 64, gid.length);
        Notice last = Mad.of(marker, marker.length).data(Notice.TYPE);
        LOG.setFilter(entry -> entry.getThrown() == null || heard.add(entry.getThrown()));
        try {
            port.request(input);
            port.request(marker);
            return hearUntil(last);
        } finally {
            LOG.setFilter(null);
        }
    }

    private boolean hearUntil(Notice last) throws InterruptedException {
        for (boolean accepted = false; ; accepted = true) {
            Object next = heard.take();
            if (!(next instanceof TrapEvent event)) {
                throw new IllegalStateException("the handler failed", (Throwable) next);
            }
            if (event.notice().equals(last)) {
                return accepted;
            }
            Show.all(List.of(event, event.notice()));
        }
    }

    private static byte[] report(Notice notice) {
        return Mad.request(ManagementClass.ADMINISTRATION, Method.REPORT, Notice.TYPE.id(), 0)
                .withData(notice.encode())
                .bytes();
    }
}
