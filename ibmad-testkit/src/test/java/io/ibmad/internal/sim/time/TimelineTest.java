package io.ibmad.internal.sim.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class TimelineTest {
    private record Planned(long time, int number) {}

    @Test
    void eventsHappenByTimeAndThenAsPlannedWhicheverAreCancelled() {
        SplittableRandom random = new SplittableRandom(1);
        Timeline timeline = new Timeline(false);
        List<Planned> expected = new ArrayList<>();
        List<Planned> happened = new ArrayList<>();
        List<Runnable> cancellations = new ArrayList<>();
        for (int number = 0; number < 3000; number++) {
            Planned planned = new Planned(timeline.now() + 1 + random.nextInt(100), number);
            Timeline.Event event = timeline.at(planned.time, () -> happened.add(planned));
            expected.add(planned);
            cancellations.add(() -> {
                timeline.cancel(event);
                if (planned.time > timeline.now()) {
                    expected.remove(planned);
                }
            });
            // Some of these have happened, or were cancelled before.
            cancellations.get(random.nextInt(number / 2, number + 1)).run();
            timeline.moveTo(timeline.now() + (number % 10 == 0 ? 1 : 0));
        }
        timeline.moveTo(timeline.now() + 100);

        expected.sort(Comparator.comparingLong(Planned::time));
        assertThat(happened).hasSizeGreaterThan(1000).isEqualTo(expected);
    }
}
