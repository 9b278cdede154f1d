package io.ibmad.internal.sa;

import io.ibmad.address.Lid;
import io.ibmad.failure.CallInterruptedException;
import io.ibmad.failure.FabricClosedException;
import io.ibmad.failure.IbmadException;
import io.ibmad.internal.engine.Engine;
import io.ibmad.internal.threads.Mutex;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.notice.InformInfo;
import io.ibmad.notice.TrapEvent;
import io.ibmad.transport.LocalPort;
import io.ibmad.transport.MadTransport;
import io.ibmad.transport.Threads;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A fabric's one subscription at the subnet administrator, which lasts while it has subscribers. The lock orders
 * subscribing, renewing and unsubscribing, so that no renewal follows the end. Reports never wait for it.
 */
public final class Traps {
    /** How often the local port is read, to notice a failover. */
    private static final long CHECK_NANOS = Duration.ofSeconds(2).toNanos();

    /** A subnet manager that restarts at the same LID forgets its subscribers, and nothing tells them. */
    private static final long RENEWAL_NANOS = Duration.ofSeconds(30).toNanos();

    /** A confirmed subscription. It must be made again when it is due, or when either of the two LIDs changes. */
    private record Registration(Lid local, Lid administrator, long renewAt) {
        boolean holds(LocalPort port, long now) {
            return now < renewAt
                    && port.state().isActive()
                    && port.lid().equals(local)
                    && port.smLid().equals(administrator);
        }
    }

    private record Service(MadTransport.Claim reports, Thread renewer) {}

    private final Engine engine;
    private final SaClient client;
    private final Threads threads;
    private final Mutex lock;
    private final List<Subscriber<?>> subscribers = new CopyOnWriteArrayList<>();
    private @Nullable Service service;
    private volatile @Nullable Registration registration;
    private boolean closed;

    /** Also true after a request that was cut short, which may have taken effect. Closing then unsubscribes. */
    private boolean mayBeSubscribed;

    /** Sends nothing until the first subscriber comes. */
    public Traps(Engine engine, SaClient client) {
        this.engine = engine;
        this.client = client;
        this.threads = engine.clock().threads();
        this.lock = new Mutex(threads);
    }

    /** Adds a subscriber, and returns once the subnet administrator has confirmed the subscription. */
    public void add(Subscriber<?> subscriber) {
        lock.run(() -> admit(subscriber));
    }

    private void admit(Subscriber<?> subscriber) {
        if (closed) {
            throw new FabricClosedException("subscribe to", "traps", "the fabric is closed");
        }
        subscribers.add(subscriber);
        try {
            if (service == null) {
                start();
            } else if (registration == null) {
                register();
            }
        } catch (RuntimeException e) {
            subscribers.remove(subscriber);
            subscriber.stop();
            throw e;
        }
    }

    /** Removes a subscriber, if it is one, and ends the subscription with the last. */
    public void remove(Subscriber<?> subscriber) {
        subscriber.stop();
        lock.run(() -> {
            subscribers.remove(subscriber);
            if (subscribers.isEmpty() && service != null) {
                stop(service);
            }
        });
    }

    /** Removes every subscriber, and admits no more. */
    public void close() {
        lock.run(() -> {
            closed = true;
            subscribers.forEach(this::remove);
            if (mayBeSubscribed) {
                unsubscribe();
            }
        });
    }

    /** Whether the subscriber is one, and the last attempt to subscribe succeeded. */
    public boolean serves(Subscriber<?> subscriber) {
        return registration != null && subscribers.contains(subscriber);
    }

    private void start() {
        MadTransport.Claim reports =
                engine.claim(ManagementClass.ADMINISTRATION, Set.of(Method.REPORT), new Reports(engine, this::publish));
        try {
            register();
        } catch (RuntimeException e) {
            reports.close();
            throw e;
        }
        service =
                new Service(reports, threads.start(Threads.Role.BACKGROUND, "ibmad trap renewal", this::keepRenewing));
    }

    private void publish(TrapEvent event) {
        subscribers.forEach(subscriber -> subscriber.offer(event));
    }

    private void register() {
        mayBeSubscribed = true;
        client.inform(InformInfo.allTraps(true));
        LocalPort port = engine.targets().localPort();
        registration = new Registration(port.lid(), port.smLid(), engine.clock().nanos() + RENEWAL_NANOS);
    }

    private void keepRenewing() {
        try {
            while (!Thread.currentThread().isInterrupted()) {
                engine.clock().sleepUntil(engine.clock().nanos() + CHECK_NANOS);
                lock.run(this::renewIfDue);
            }
        } catch (InterruptedException | FabricClosedException e) {
            // The last subscriber has left, or is about to.
        }
    }

    private void renewIfDue() {
        if (Thread.currentThread().isInterrupted()) {
            return;
        }
        Registration last = registration;
        try {
            if (last == null
                    || !last.holds(engine.targets().refresh(), engine.clock().nanos())) {
                register();
            }
        } catch (FabricClosedException e) {
            throw e;
        } catch (IbmadException e) {
            registration = null;
            if (last != null) {
                System.getLogger("io.ibmad")
                        .log(Level.WARNING, "Traps are missed until a renewal succeeds. " + e.getMessage());
            }
        }
    }

    private void stop(Service running) {
        service = null;
        registration = null;
        threads.interrupt(running.renewer);
        try {
            unsubscribe();
        } finally {
            running.reports.close();
        }
    }

    private void unsubscribe() {
        // A thread often closes what it holds because it was interrupted.
        boolean interrupted = Thread.interrupted();
        try {
            engine.targets().refresh();
            client.inform(InformInfo.allTraps(false));
            mayBeSubscribed = false;
        } catch (IbmadException e) {
            mayBeSubscribed = e instanceof FabricClosedException || e instanceof CallInterruptedException;
            // A subnet manager that is gone, or new, has no subscription to end.
            System.getLogger("io.ibmad").log(Level.DEBUG, e.getMessage());
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
