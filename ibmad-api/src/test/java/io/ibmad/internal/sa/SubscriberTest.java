package io.ibmad.internal.sa;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.notice.Notice;
import io.ibmad.notice.TrapEvent;
import io.ibmad.transport.Threads;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SubscriberTest {
    @Test
    void countsWhatASlowListenerMisses() {
        CompletableFuture<Void> released = new CompletableFuture<>();
        Subscriber<TrapEvent> subscriber = new Subscriber<>(Threads.SYSTEM, TrapEvent.class, _ -> released.join());
        TrapEvent event = TrapEvent.of(Notice.TYPE.builder().build());
        for (int i = 0; i < 1 + 65_536 + 5; i++) {
            subscriber.offer(event);
        }
        subscriber.stop();
        subscriber.offer(event);
        released.complete(null);
        assertThat(subscriber.dropped()).isEqualTo(5);
    }
}
